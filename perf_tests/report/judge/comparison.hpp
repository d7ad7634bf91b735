#pragma once

// The one model by which every command holds rates against a reference. docs/statistics.md
// describes it.

#include <optional>
#include <vector>

#include "judge/levels.hpp"
#include "judge/verdict.hpp"

namespace assay::report {

/// Why a change could be neither shown nor ruled out.
enum class Doubt : std::uint8_t {
  /// Noise could hide a loss.
  unseen_loss,
  /// It seems to have lost, but noise could explain that.
  noise,
  /// Some of its repetitions have sunk, but strays may be that common.
  strays,
  /// Most of the doubt is because a hypervisor has moved the cores.
  moved_cores,
  /// It has lost, but healthy machines may differ by as much.
  other_machine
};

/// What became of a row, or of the rows of a scope together.
struct Change {
  RowVerdict verdict = RowVerdict::validated;
  Cause cause = Cause::none;
  /// The logarithm of the ratio to the reference, and its variance in a healthy run.
  double log_ratio = 0;
  Variance noise = {};
  /// The logarithm of what it may lose.
  double allowance = 0;
  /// Only if the verdict is that it is too noisy to tell.
  Doubt doubt = Doubt::unseen_loss;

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
