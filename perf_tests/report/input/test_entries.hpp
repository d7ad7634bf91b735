#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "model/test_results.hpp"

namespace assay::report {

/// The scalar members of one JSON object, and the elements of its lists. Its texts point into the
/// file's.
using Members = std::multimap<std::string_view, std::string_view, std::less<>>;

/// The lists "tests" and "known_defects" of a result file, not yet checked.
struct TestEntries {
  std::vector<Members> tests;
  std::vector<Members> defects;
};

/// Throws an InputError for a test without a name or a known status, and if no test ran although
/// nothing stopped the run.
TestResults make_test_results(const TestEntries& entries, Context context);

}  // namespace assay::report
