#pragma once

#include <string>
#include <vector>

#include "judge/records.hpp"
#include "judge/tolerances.hpp"
#include "model/results.hpp"

namespace assay::report {

/// What became of one row between two runs.
struct RowChange {
  std::string name;
  RowVerdict verdict = RowVerdict::unchanged;
  /// Why the two rates can't be compared; empty if they can.
  std::string reason;
  Unit unit = Unit::iterations;
  Rate before;
  Rate after;
  double tolerance = 0;

  [[nodiscard]] bool compared() const { return reason.empty(); }
  [[nodiscard]] double relative() const { return relative_change(before.median, after.median); }
};

/// The whole run, or a family, whose rows are slower together.
struct SlowScope {
  std::string name;
  Shift shift;

  /// As in "the family stream is 8.0% slower".
  [[nodiscard]] std::string describe() const;
};

/// The scopes that are slower. If the whole run is, its families go without saying.
std::vector<SlowScope> slow_scopes(const std::vector<Shift>& shifts, const RowRules& rules);

struct RunChanges {
  /// Every row of either run: the baseline's in its order, then the new ones.
  std::vector<RowChange> rows;
  std::vector<SlowScope> slow_scopes;
  /// As in BetweenRuns.
  Variance disturbance = {};
};

/// Says how far a disturbance moved the rows, and what to do.
std::string disturbance_warning(const Variance& disturbance);

/// Throws an InputError if `baseline` has no rate to hold a run against, or is Assay's and has a
/// rate of 0. One with a wrong row passes, so that the caller can say which.
void require_usable_baseline(const Results& baseline);

RunChanges run_changes(const Results& baseline, const Results& result,
                       const Tolerances& tolerances);

}  // namespace assay::report
