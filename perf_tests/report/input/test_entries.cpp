#include "input/test_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/results.hpp"

namespace assay::report {
namespace {

std::string member(const Members& members, std::string_view name) {
  const auto found = members.find(name);
  return found == members.end() ? std::string() : std::string(found->second);
}

TestCase make_test(const Members& members) {
  const std::string name = member(members, "name");
  if (name.empty()) throw InputError(R"(an entry of "tests" has no "name")");
  const std::string status = member(members, "status");
  const auto known = std::ranges::find(test_status_names, status);
  if (known == test_status_names.end()) {
    throw InputError(fmt::format(R"(test "{:.200}": "{:.40}" is no status)", name, status));
  }
  return {name, member(members, "area"), static_cast<TestStatus>(known - test_status_names.begin()),
          member(members, "message")};
}

}  // namespace

TestResults make_test_results(const TestEntries& entries, Context context) {
  TestResults results;
  results.context = std::move(context);
  for (const Members& members : entries.tests) {
    results.tally.add(results.tests.emplace_back(make_test(members)).status);
  }
  for (const Members& defect : entries.defects) {
    results.defects.push_back({member(defect, "id"), member(defect, "backend"),
                               member(defect, "summary"), member(defect, "avoid"),
                               member(defect, "upstream"),
                               member(defect, "standing") == "unexpected"});
  }
  if (results.tally.ran() == 0 && !is_incomplete(results.context)) {
    throw InputError("no test ran, so it can vouch for nothing");
  }
  return results;
}

}  // namespace assay::report
