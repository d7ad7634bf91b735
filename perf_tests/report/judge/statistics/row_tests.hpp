#pragma once

#include "judge/statistics/comparison.hpp"

namespace assay::report {

/// One row of a run, beside what is normal for it.
struct RowPair {
  const Norm* norm;
  const Rate* rate;
  const RowRule* rule;
  /// The logarithm of the rate over the norm: by their medians, and by their means without
  /// outliers.
  double log_ratio;
  double mean_log_ratio;
  /// Of `mean_log_ratio` in a healthy run: what repetitions give it, and all of it.
  Variance repetition_error;
  Variance error;
  /// The part of `error` that comes from a disturbed run.
  Variance disturbance = {};

  /// The share that it may lose.
  [[nodiscard]] double allowance() const;
};

/// Noise fails the row with at most `chance` in each of three ways: it looks slower through
/// ordinary scatter, slower through outliers, or unstable.
Speed judge_row(const RowPair& row, const Outliers& outliers, double chance);

}  // namespace assay::report
