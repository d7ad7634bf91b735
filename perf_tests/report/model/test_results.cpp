#include "model/test_results.hpp"

#include <algorithm>
#include <iterator>

namespace assay::report {

void TestResults::merge(TestResults repeat) {
  source += ", " + repeat.source;
  if (is_incomplete(repeat.context)) context[key::incomplete] = repeat.context[key::incomplete];
  std::ranges::move(repeat.tests, std::back_inserter(tests));
  std::ranges::move(repeat.defects, std::back_inserter(defects));
  for (std::size_t i = 0; i < tally.counts.size(); ++i) tally.counts[i] += repeat.tally.counts[i];
}

void TestResults::forget_uneventful_tests() {
  std::erase_if(tests, [](const TestCase& test) {
    return test.status == TestStatus::passed || test.status == TestStatus::skipped;
  });
  tests.shrink_to_fit();
}

}  // namespace assay::report
