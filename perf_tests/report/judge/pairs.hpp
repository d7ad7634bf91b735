#pragma once

// How far each series may differ from its reference in a healthy run: the parts of the noise that
// docs/statistics.md lists. judge/comparison.cpp draws the verdicts from them.

#include <algorithm>
#include <cmath>
#include <vector>

#include "judge/gpu_condition.hpp"
#include "judge/levels.hpp"
#include "judge/verdict.hpp"

namespace assay::report {

inline double log_loss(double share) { return -std::log1p(-std::min(share, most_interference)); }

/// From 0 on a quiet machine to 1 on a noisy one.
inline double noisiness_of(double between_runs) {
  return between_runs / (between_runs + deviation_halfway_to_noisy * deviation_halfway_to_noisy);
}

inline constexpr Variance least_between_runs{
    least_deviation_between_runs * least_deviation_between_runs, known};

/// What the contexts say has changed between the reference and the result.
struct Circumstances {
  bool is_paired, is_another_card, is_another_machine, has_another_kokkos, has_another_toolchain,
      is_held_back;

  Circumstances(const Context& before, const Context& after, const Context& build_before,
                const Context& build_after, Against against)
      : is_paired(!after.pair.empty() && before.pair == after.pair && against == Against::baseline),
        is_another_card(!after.gpu.uuid.empty() &&
                        (against == Against::peers ||
                         (!before.gpu.uuid.empty() && before.gpu.uuid != after.gpu.uuid))),
        is_another_machine(against == Against::peers || is_another_card ||
                           before.host != after.host || before.bus_id != after.bus_id),
        has_another_kokkos(build_before.kokkos_version != build_after.kokkos_version ||
                           build_before.backend != build_after.backend),
        has_another_toolchain(build_before.toolchain != build_after.toolchain),
        is_held_back(report::is_held_back(after.gpu)) {}
};

/// The variances that the machine's states are presumed to add to a difference. judge/wander.hpp
/// says where each comes from.
struct WanderBetween {
  Variance shared_noise = {};
  Variance other_work = {};
  Variance moved_cores = {};

  [[nodiscard]] Variance all() const { return shared_noise + other_work + moved_cores; }
};

/// One series that both sides have.
struct Pair {
  const RowLevel* before = nullptr;
  const RowLevel* after = nullptr;
  /// All the variance of their difference but that of `after`'s own repetitions.
  Variance others = {};
  /// What the reference's runs show of this series, if they are several.
  Variance own_scatter = {};
  /// What all series have lost together, as far as that is within the tolerance.
  double common_loss = 0;
  WanderBetween wander = {};

  [[nodiscard]] double log_ratio() const { return after->median - before->median; }
  [[nodiscard]] double noise() const {
    return before->level.noise.value + after->level.noise.value;
  }

  /// A row that is steadier than its family has shown that the machine's states move it less.
  [[nodiscard]] Variance wander_that_can_hide_a_loss() const {
    WanderBetween own = wander;
    own.shared_noise.value = std::min(own.shared_noise.value, noise());
    return own.all();
  }

  /// A row is as noisy in one healthy run as in another. This is the variance that the steadier
  /// side, whose repetitions may agree by luck, would have on top if it were like the other.
  [[nodiscard]] Variance for_luck() const {
    const bool is_before_steadier = before->level.noise.value < after->level.noise.value;
    const Level& steadier = (is_before_steadier ? before : after)->level;
    const Variance& other = (is_before_steadier ? after : before)->level.noise;
    return Variance{other.value - steadier.noise.value, other.degrees} / steadier.count;
  }

  /// The chance that a healthy run shows such a loss, if the machine may have cost it `excused`.
  /// What is only possible, such as luck, heavy tails and `presumed` noise, keeps a row from
  /// failing, but must not make it pass.
  [[nodiscard]] double chance(double excused, Tails tails, const Variance& presumed = {}) const {
    const Variance luck = tails == Tails::heavy ? for_luck() : Variance();
    return after->level.chance_of_reaching(before->level.value - excused - common_loss,
                                           before->level.error + luck, others, tails, presumed);
  }
};

struct Pairs {
  /// For each row of the rules: its rate, and its ratio to its control.
  std::vector<Pair> rows, over_control;
  /// The variance between runs that the rows show together.
  double between_runs = 0;
  /// What is presumed between two cards, or two processes.
  Variance between_places = {};
  /// What is expected of repetitions, if strays are as common as the runs leave possible.
  RepetitionPrior at_worst;

  /// A variance that was seen between two places holds the one that is presumed between them.
  [[nodiscard]] double beyond_places(double seen) const {
    return std::max(0.0, seen - between_places.value);
  }
};

Pairs pair_up(const Levels& reference, const Levels& result, const Rules& rules, Against against,
              const Circumstances& now);

}  // namespace assay::report
