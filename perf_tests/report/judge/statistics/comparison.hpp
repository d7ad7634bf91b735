#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "judge/row_rules.hpp"
#include "judge/statistics/yardstick.hpp"

namespace assay::report {

/// The most often that noise alone may fail a comparison of two runs, or a whole fleet.
inline constexpr double run_false_alarm_rate = 0.01;
inline constexpr double fleet_false_alarm_rate = 0.05;

/// Fewer rows say too little about how much healthy runs differ.
inline constexpr std::size_t rows_to_show_scatter = 30;

enum class Speed : std::uint8_t {
  not_compared,  ///< The yardstick lacks the row.
  shown_only,    ///< It measures the neighbours, and nobody asked to judge it.
  same,
  faster,
  drifted,    ///< It lost more than the tolerance, but no more than its drift.
  too_noisy,  ///< It lost more than both, but noise could explain that.
  slower,
  unstable  ///< Its repetitions sink or scatter far more than the yardstick's.
};

/// How the rows of one scope moved together.
struct Shift {
  std::size_t rows = 0;
  /// The logarithm of their median ratio to the yardstick, and the variance that repetitions and a
  /// disturbance give it.
  double log_ratio = 0;
  double variance = 0;
  /// The share that the middle one of them may lose.
  double allowance = 0;
  bool is_slower = false;
};

struct Comparison {
  /// For each sample.
  std::vector<Speed> speeds;
  /// For each scope of the rules.
  std::vector<Shift> shifts;
  /// As in BetweenRuns.
  Variance disturbance = {};
};

/// Noise alone makes any row slower or unstable, or any scope slower, with a chance of at most
/// `false_alarm_rate`. That is shared out among all the tests, by Bonferroni's rule.
Comparison hold_against(const Yardstick& yardstick, const std::vector<Sample>& samples,
                        const RowRules& rules, double false_alarm_rate);

}  // namespace assay::report
