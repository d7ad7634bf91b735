#pragma once

#include <vector>

namespace assay::report {

/// One of many differences, most of which are noise.
struct Difference {
  double value;
  /// The variance that is known already.
  double error;
  /// How many times the usual excess it gets.
  double scale = 1;
};

/// The variance that the differences have beyond their errors. Real changes must not pass for it.
/// So it starts from the lesser of what the two sides show, about 0 or about their median, and then
/// takes in only the differences that it could explain.
double excess_of(const std::vector<Difference>& differences);

}  // namespace assay::report
