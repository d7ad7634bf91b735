#pragma once

// What one run, or several together, say of each row's true rate. All figures are of logarithms.

#include <optional>
#include <vector>

#include "judge/rules.hpp"
#include "judge/wander.hpp"
#include "statistics/level.hpp"

namespace assay::report {

struct RowLevel {
  /// Its noise has no degrees of freedom if the run has one repetition of each row.
  Level level;
  double median = 0;
  /// How much the row differs from run to run beyond that. Only several runs show it.
  Variance between_runs = {};
  double interference = 0;
  double seconds = 0;
  /// As in judge/wander.hpp.
  double sensitivity = 1;
  std::optional<Placement> placement = {};
  /// The repetitions, if it is of one run.
  const Rate* rate = nullptr;
};

struct Levels {
  /// For each row of the rules: its rate, and the ratio of that to its native row's.
  std::vector<std::optional<RowLevel>> rows, over_control;
  Wander wander;
  RepetitionPrior repetitions;
  /// The run or, of several, the last.
  const Node* node;
  std::size_t runs = 1;
  /// The run whose build may have caused a change. In a history, it is one next to the change.
  const Node* build = node;
};

Levels levels_of(const Node& node, const Rules& rules);

/// Two runs that were timed in turns share the machine's noise. These are the levels of `result`
/// with that taken out, and then those of `baseline`, whose own noise is counted in the first.
std::pair<Levels, Levels> paired_levels(const Node& result, const Node& baseline,
                                        const Rules& rules);

/// What is usual in several runs. Every figure is a median, so sick ones do not move it while they
/// are a minority.
Levels pooled(const std::vector<const Levels*>& runs);

}  // namespace assay::report
