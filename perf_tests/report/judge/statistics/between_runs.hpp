#pragma once

#include <vector>

#include "judge/statistics/row_tests.hpp"

namespace assay::report {

/// A random effect: how much more the rows differ from the yardstick than repetitions explain. It
/// is of one of two kinds, and the other has no value.
struct BetweenRuns {
  /// On a machine that a run has to itself. Real changes must not pass for it, so it is the least
  /// that any half of the rows shows.
  Variance scatter;
  /// Where even that is large, and makes rows faster too, as no fault of a node does.
  Variance disturbance;

  /// What to add to the error of one row that is tested with this `chance`. Neighbours on a server
  /// come and go, so a disturbance has the long tails of Laplace's distribution.
  [[nodiscard]] Variance for_a_row(double chance) const;

  /// What a disturbance adds to the error of the median of `rows` rows in `families` families. A
  /// burst moves a small family as far as it does one row, but is over before a large one has run.
  [[nodiscard]] Variance for_a_scope(double rows, double families, double chance) const;
};

BetweenRuns between_runs(const std::vector<RowPair>& rows);

}  // namespace assay::report
