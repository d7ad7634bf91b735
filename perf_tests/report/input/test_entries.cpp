#include "input/test_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/results.hpp"

namespace assay::report {
namespace {

std::string member(const Members& members, std::string_view name) {
  const auto found = members.lower_bound(name);
  return found == members.end() || found->first != name ? std::string()
                                                        : std::string(found->second);
}

TestRecord make_test(const Members& members) {
  const std::string name = member(members, "name");
  if (name.empty()) throw InputError(R"(an entry of "tests" has no "name")");
  const std::string status = member(members, "status");
  const auto known = format::test_status_named(status);
  if (!known) {
    throw InputError(fmt::format(R"(test "{:.200}": "{:.40}" is no status)", name, status));
  }
  TestRecord test{name, member(members, "area"), *known, member(members, "message")};
  for (const auto& [key, value] : members) {
    if (key == "defects") test.defects.emplace_back(value);
  }
  return test;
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
  if (results.tally.ran() == 0 && results.context.incomplete.empty()) {
    throw InputError("no test ran, so it can vouch for nothing");
  }
  return results;
}

}  // namespace assay::report
