#include "judge/statistics/between_runs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "judge/statistics/distributions.hpp"

namespace assay::report {
namespace {

constexpr double normal_quartile = 0.6745;

/// Of the difference between two runs, each of which moves a row by 3%.
constexpr double most_undisturbed_variance = 2 * 0.03 * 0.03;

/// A neighbour's burst lasts a few seconds, in which a host runs about this many rows.
constexpr double rows_in_a_burst = 10;

enum class Side : std::uint8_t { below, above, both };

/// The variance to add to each row's, so that half of the rows on that side of `centre` lie within
/// the quartile of a normal distribution. Nothing if that side has under a fifth of the rows.
std::optional<Variance> excess_on_side(const std::vector<RowPair>& rows, double centre, Side side) {
  std::vector<double> excesses;
  for (const RowPair& row : rows) {
    const double distance = (row.mean_log_ratio - centre) / normal_quartile;
    if ((side == Side::below && distance > 0) || (side == Side::above && distance < 0)) continue;
    excesses.push_back(distance * distance - row.error.value);
  }
  if (5 * excesses.size() < rows.size()) return std::nullopt;
  const double degrees = robust_efficiency * static_cast<double>(excesses.size());
  return Variance{std::max(0.0, median(std::move(excesses))), degrees};
}

/// Whether a tenth of the rows are faster than the yardstick by more than their standard error.
bool has_gains(const std::vector<RowPair>& rows) {
  const auto has_gained = [](const RowPair& row) {
    return row.mean_log_ratio > 0 && row.mean_log_ratio * row.mean_log_ratio > row.error.value;
  };
  return 10 * std::ranges::count_if(rows, has_gained) >= std::ssize(rows);
}

}  // namespace

Variance BetweenRuns::for_a_row(double chance) const {
  if (disturbance.value == 0) return scatter;
  // How far out that chance lies under Laplace's distribution, over how far under Student's with
  // the same quartiles.
  const double stretch = normal_quartile * std::log(0.5 / chance) / std::numbers::ln2 /
                         student_quantile(chance, disturbance.degrees);
  return {disturbance.value * std::max(1.0, stretch * stretch), disturbance.degrees};
}

Variance BetweenRuns::for_a_scope(double rows, double families, double chance) const {
  if (disturbance.value == 0) return {};
  if (families > 1) return disturbance / families;
  const Variance of_bursts = for_a_row(chance) / std::max(1.0, rows / rows_in_a_burst);
  return of_bursts.value > disturbance.value ? of_bursts : disturbance;
}

BetweenRuns between_runs(const std::vector<RowPair>& rows) {
  const auto is_known = [](const RowPair& row) { return row.error.degrees > 0; };
  if (rows.size() < rows_to_show_scatter || !std::ranges::all_of(rows, is_known)) return {};
  std::vector<double> ratios(rows.size());
  std::ranges::transform(rows, ratios.begin(), &RowPair::mean_log_ratio);
  const double middle = median(std::move(ratios));
  std::optional<Variance> least;
  for (const double centre : {middle, 0.0}) {
    for (const Side side : {Side::below, Side::above}) {
      const std::optional<Variance> excess = excess_on_side(rows, centre, side);
      if (excess && (!least || excess->value < least->value)) least = excess;
    }
  }
  if (!least) return {};
  if (least->value <= most_undisturbed_variance || !has_gains(rows)) return {*least, {}};
  // A disturbance is lopsided, so once it is certain, all rows tell its size.
  const Variance all = excess_on_side(rows, middle, Side::both).value_or(*least);
  return {{}, all.value > least->value ? all : *least};
}

}  // namespace assay::report
