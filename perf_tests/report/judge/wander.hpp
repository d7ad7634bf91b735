#pragma once

// A machine has states that last for seconds or minutes: what others leave it of the caches and the
// memory, its clocks, where a hypervisor has put its cores. A whole run can lie in one state. Its
// repetitions then agree, and its rows all move alike, so neither shows how far another run may be.

#include <vector>

#include "judge/rules.hpp"
#include "statistics/level.hpp"

namespace assay::report {

/// What a run shows of those states.
struct Wander {
  /// For each family: the variance that the variants of an operation share from round to round.
  /// They are timed in turns, so that part of their noise is the machine's.
  std::vector<Variance> shared_noise;
  double spoiled_share = 0;
  /// The share of the turns in which other work met any one of a host's cores.
  double load = 0;

  /// The variance that other work is presumed to add to a family's level. Work that spoils some
  /// turns also uses the caches and the memory during the rest.
  [[nodiscard]] Variance from_other_work() const;
};

/// `series` has the repetitions of each row of the rules, and `levels` what was fitted to them.
Wander wander_of(const std::vector<std::vector<double>>& series,
                 const std::vector<const Level*>& levels, const Rules& rules,
                 const Context& context);

/// What is usual in several runs.
Wander pooled(const std::vector<const Wander*>& runs);

/// How many times its family's variance the machine's states give this row.
double sensitivity_of(const Sample& sample, const RowKind& row, const Context& context);

/// The variance that a hypervisor has added to the difference of two levels, by moving the cores
/// between them. It is 0 unless both sides were measured.
Variance from_moved_cores(const std::optional<Placement>& before,
                          const std::optional<Placement>& after);

/// The variance that it has added to the difference of two repetitions, by moving them within a
/// run.
Variance from_moving_cores(const std::optional<Placement>& placement);

}  // namespace assay::report
