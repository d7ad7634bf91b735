#include "assay/format/keys.hpp"
#include "support/driver/json_writer.hpp"
#include "support/driver/outputs.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

void write_test(const TestRun& test, JsonWriter& json) {
  json.object([&] {
    json.text("name", test.name);
    json.text("area", test.area);
    json.text("backend", test.backend());
    json.text("status", name_of(test.status));
    json.number("seconds", test.seconds);
    json.text("message", test.message);
    json.array("defects", test.defects, [&](const std::string& id) { json.text(id); });
  });
}

}  // namespace

std::string result_json(const Ledger& ledger) {
  JsonWriter json;
  json.object([&] {
    json.text("context");
    json.object([&] {
      for (const auto& [key, value] : ledger.context) json.text(key, value);
      if (ledger.incomplete) json.text(format::key::incomplete, *ledger.incomplete);
    });
    json.array("known_defects", ledger.defects_shown(), [&](const auto& found) {
      const KnownDefect& defect = known_defect(found.first);
      for (const std::string& backend : found.second) {
        json.object([&] {
          json.text("id", defect.id);
          json.text("backend", backend);
          json.text("summary", defect.summary);
          json.text("avoid", defect.avoid);
          json.text("upstream", defect.upstream);
          const Standing standing = ledger.examinations.at({found.first, backend}).standing();
          json.text("standing", standing == Standing::expected ? "expected" : "unexpected");
        });
      }
    });
    json.array("defects_not_shown", ledger.defects_with({Standing::not_shown}),
               [&](const auto& missing) {
                 for (const std::string& backend : missing.second) {
                   json.object([&] {
                     json.text("id", missing.first);
                     json.text("backend", backend);
                   });
                 }
               });
    json.array("tests", ledger.tests, [&](const TestRun& test) { write_test(test, json); });
  });
  return json.finished();
}

std::string result_json_entry(const TestRun& test) {
  JsonWriter json;
  write_test(test, json);
  return json.finished();
}

}  // namespace assay::test
