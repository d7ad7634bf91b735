#pragma once

// The one model by which every command holds rates against a reference. docs/statistics.md
// describes it.

#include <optional>
#include <vector>

#include "judge/levels.hpp"
#include "judge/verdict.hpp"

namespace assay::report {

/// What became of a row, or of the rows of a scope together.
struct Change {
  RowVerdict verdict = RowVerdict::validated;
  Cause cause = Cause::none;
  /// The logarithm of the ratio to the reference, and its variance in a healthy run.
  double log_ratio = 0;
  Variance noise = {};
  /// The logarithm of what it may lose.
  double allowance = 0;
  /// If it is too noisy to tell: whether it seems to have lost, or only could have unseen.
  bool seems_slower = false;

  [[nodiscard]] bool is_compared() const { return verdict < RowVerdict::validated; }
};

struct Comparison {
  /// For each row and each scope of the rules.
  std::vector<Change> rows, scopes;
  /// The variance between the two runs, beyond what their repetitions show, of the middle row.
  double between_runs = 0;
  /// The loss that noise would hide in the middle row.
  double resolution = 0;
};

/// The error rates are shared out among all the tests, by Bonferroni's rule.
Comparison hold_against(const Levels& reference, const Levels& result, const Rules& rules,
                        Against against, ErrorRates rates);

}  // namespace assay::report
