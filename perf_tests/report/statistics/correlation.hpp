#pragma once

#include <vector>

namespace assay::report {

struct Correlation {
  double value = 0;
  /// Those of all pairs together; 0 if nothing is known.
  double degrees = 0;

  /// What is left of it after so many of its standard errors.
  [[nodiscard]] double less(double deviations) const;
};

/// The mean of Pearson's correlation over all pairs of series that are in one group, as far as its
/// shortest goes. A constant series is left out. The cost is in proportion to the number of values.
Correlation correlation_within(const std::vector<std::vector<std::vector<double>>>& groups);

}  // namespace assay::report
