#pragma once

#include <vector>

#include "statistics/variance.hpp"

namespace assay::report {

/// One of many differences, most of which are noise.
struct Difference {
  double value;
  /// The variance that is known already.
  double error;
  /// How many times the usual excess it gets.
  double scale = 1;
};

/// The variance that the differences have beyond their errors. Real changes must not pass for it,
/// so it is the least that any one side shows, of 0 or of their median. Its degrees of freedom
/// tell how heavy its tails are. Those come from the gains alone, which no fault brings about.
Variance excess_of(const std::vector<Difference>& differences);

}  // namespace assay::report
