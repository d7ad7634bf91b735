#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace assay::test {

/// Whether pages stay where they are used: after the first pass, which migrates them, shared memory
/// may cost 1.5 times what local memory does. Medians are compared, so an outlier is noise.
inline testing::AssertionResult pages_stay(const std::vector<double>& local,
                                           const std::vector<double>& shared) {
  constexpr double allowed_ratio = 1.5;
  const auto median = [](std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
  };
  if (local.empty() || shared.size() < 2)
    return testing::AssertionFailure() << "too few passes to judge";
  const double ratio = median({shared.begin() + 1, shared.end()}) / median(local);
  if (ratio <= allowed_ratio) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "after migrating, a pass costs " << ratio << " times local memory, so pages don't stay"
         << "\n  local: " << testing::PrintToString(local)
         << "\n  shared: " << testing::PrintToString(shared);
}

}  // namespace assay::test
