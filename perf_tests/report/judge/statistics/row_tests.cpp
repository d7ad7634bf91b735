#include "judge/statistics/row_tests.hpp"

#include <algorithm>
#include <cmath>

namespace assay::report {
namespace {

/// No scatter of repetitions excuses the loss of this share of a rate.
constexpr double largest_excusable_loss = 0.4;

/// A repetition has strayed if it is this many allowances from its row's median.
constexpr double allowances_to_stray = 2;

/// Whether, between disturbed runs, one stall covers the time that a repetition took beyond the
/// norm's. `offset` is the repetition's, as in Rate.
bool could_be_a_stall(const RowPair& row, double offset) {
  return row.disturbance.value > 0 && std::exp(-offset) - std::exp(row.log_ratio) < row.rate->stall;
}

/// One stray is an outlier. Two or more are a symptom if repetitions also sink below the norm, and
/// neither the yardstick's noise nor its outliers could have given that.
bool is_unstable(const RowPair& row, const Outliers& outliers, double chance) {
  const std::vector<float>& offsets = row.rate->offsets;
  const std::size_t count = offsets.size();
  if (count < 3 || row.norm->noise.degrees == 0) return false;
  const auto is_far = [&](double distance) {
    return distance > allowances_to_stray * row.allowance() &&
           is_significant(distance, row.norm->noise + row.disturbance, chance);
  };
  const float second_farthest =
      std::max({-offsets[1], offsets[count - 2], std::min(-offsets.front(), offsets.back())});
  if (!is_far(second_farthest)) return false;

  // Most repetitions may have sunk, so their depth is taken from the norm, or else from the best.
  const double top = std::min<double>(-row.log_ratio, offsets.back());
  for (std::size_t sunk = 2; sunk < count && is_far(top - offsets[sunk - 1]); ++sunk) {
    if (could_be_a_stall(row, offsets[sunk - 1])) break;
    if (outliers.chance_of(sunk, count, top - offsets[sunk - 1], Direction::down) < chance)
      return true;
  }
  return false;
}

/// Whether a run's median could be `gap` from the other's only because most of its repetitions are
/// outliers in `direction`.
bool could_be_outliers(const std::vector<float>& offsets, double gap, Direction direction,
                       const Outliers& outliers, double chance) {
  const std::size_t count = offsets.size();
  if (count < 2) return false;
  for (std::size_t strays = (count + 1) / 2; strays <= count; ++strays) {
    const double distance =
        direction == Direction::down ? gap - offsets[strays - 1] : gap + offsets[count - strays];
    if (distance < gap / 2) break;
    if (outliers.chance_of(strays, count, distance, direction) < chance) return false;
  }
  return true;
}

}  // namespace

double RowPair::allowance() const { return std::min(std::max(rule->tolerance, rate->drift), 1.0); }

Speed judge_row(const RowPair& row, const Outliers& outliers, double chance) {
  if (is_unstable(row, outliers, chance)) return Speed::unstable;
  const double change = relative_change(row.norm->median, row.rate->median);
  if (std::abs(change) <= row.rule->tolerance + rounding_slack) return Speed::same;
  if (std::abs(change) <= row.allowance()) return change < 0 ? Speed::drifted : Speed::same;
  // The median and the mean must both show the difference.
  if (change > 0) {
    const double gain = std::min(row.log_ratio, row.mean_log_ratio);
    return is_significant(gain, row.error, chance) ? Speed::faster : Speed::same;
  }
  const double loss = -std::max(row.log_ratio, row.mean_log_ratio);
  const bool beyond_scatter = -change + rounding_slack >= largest_excusable_loss
                                  ? is_significant(-row.log_ratio, row.disturbance, chance)
                                  : is_significant(loss, row.error, chance);
  const double gap = -row.log_ratio;
  const bool is_slower =
      beyond_scatter && !could_be_a_stall(row, 0) &&
      !could_be_outliers(row.rate->offsets, gap, Direction::down, outliers, chance) &&
      !could_be_outliers(row.norm->offsets, gap, Direction::up, outliers, chance);
  return is_slower ? Speed::slower : Speed::too_noisy;
}

}  // namespace assay::report
