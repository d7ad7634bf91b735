#include "judge/statistics/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "judge/statistics/row_tests.hpp"
#include "judge/statistics/run_noise.hpp"

namespace assay::report {
namespace {

/// The three of judge_row, and the test of a scope's shift.
constexpr double kinds_of_test = 4;

/// The run's repetitions may agree by luck, so they count as no steadier than the yardstick's.
Variance error_of(const Norm& norm, const Variance& own, double own_count) {
  const double own_value = std::max(own.value, norm.noise.value);
  const double norm_value = norm.noise.degrees > 0 ? norm.noise.value : own_value;
  // Both runs' priors tell the same of the row, so the degrees of only one count.
  const double degrees = norm.noise.degrees > 0 ? norm.noise.degrees + own_count - 1 : own.degrees;
  return {own_value / own_count + norm_value / norm.count, degrees};
}

/// The variance to add to each row's, so that half of the rows on one side of `centre` lie within
/// the quartile of a normal distribution. Nothing if that side has under a fifth of the rows.
std::optional<Variance> excess_on_side(const std::vector<RowPair>& rows, double centre, int side) {
  constexpr double normal_quartile = 0.6745;
  std::vector<double> excesses;
  for (const RowPair& row : rows) {
    const double distance = side * (row.mean_log_ratio - centre) / normal_quartile;
    if (distance >= 0) excesses.push_back(distance * distance - row.error.value);
  }
  if (5 * excesses.size() < rows.size()) return std::nullopt;
  const double degrees = robust_efficiency * static_cast<double>(excesses.size());
  return Variance{std::max(0.0, median(std::move(excesses))), degrees};
}

/// A random effect: how much more the rows differ from the yardstick than repetitions explain.
/// Real changes must not pass for that, so it is the least that any half of the rows shows.
Variance scatter_between_runs(const std::vector<RowPair>& rows) {
  const auto is_known = [](const RowPair& row) { return row.error.degrees > 0; };
  if (rows.size() < rows_to_show_scatter || !std::ranges::all_of(rows, is_known)) return {};
  std::vector<double> ratios(rows.size());
  std::ranges::transform(rows, ratios.begin(), &RowPair::mean_log_ratio);
  std::optional<Variance> least;
  for (const double centre : {median(std::move(ratios)), 0.0}) {
    for (const int side : {-1, 1}) {
      const std::optional<Variance> excess = excess_on_side(rows, centre, side);
      if (excess && (!least || excess->value < least->value)) least = excess;
    }
  }
  return least.value_or(Variance());
}

template <class Figure>
double median_over(const std::vector<const RowPair*>& rows, Figure figure) {
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](const RowPair* row) { return figure(*row); });
  return median(std::move(values));
}

Shift judge_shift(const std::vector<const RowPair*>& rows, const Variance& between, double chance) {
  if (rows.empty()) return {};
  const auto count = static_cast<double>(rows.size());
  const auto typical = [&](auto variance_of) {
    return Variance{median_over(rows, [&](const RowPair& r) { return variance_of(r).value; }),
                    median_over(rows, [&](const RowPair& r) { return variance_of(r).degrees; })};
  };
  // A median of rows' medians loses efficiency twice.
  const Variance of_repetitions = typical([](const RowPair& r) { return r.repetition_error; }) /
                                  (count / median_inefficiency / median_inefficiency);
  Shift shift{rows.size(), median_over(rows, [](const RowPair& r) { return r.log_ratio; }),
              of_repetitions.value,
              median_over(rows, [](const RowPair& r) { return r.allowance(); })};
  const auto beyond_allowance = std::ranges::count_if(rows, [](const RowPair* row) {
    return -relative_change(row->norm->median, row->rate->median) >
           row->allowance() + rounding_slack;
  });
  if (rows.size() < least_rows_in_scope || 2 * beyond_allowance <= std::ssize(rows)) return shift;
  // Rows that run one after another share whatever disturbs a run, so less of that averages out.
  // What sets one healthy node apart from the next may be the same in all its rows.
  const Variance error = of_repetitions + between / std::sqrt(count) +
                         typical([](const RowPair& r) { return r.norm->between_nodes; });
  shift.is_slower = is_significant(-shift.log_ratio, error, chance);
  return shift;
}

std::vector<Shift> judge_shifts(const std::vector<RowPair>& rows, std::size_t scopes,
                                const Variance& between, double chance) {
  std::vector<std::vector<const RowPair*>> members(scopes);
  for (const RowPair& row : rows) {
    members[whole_run].push_back(&row);
    if (row.rule->scope != whole_run) members[row.rule->scope].push_back(&row);
  }
  std::vector<Shift> shifts;
  shifts.reserve(scopes);
  for (const auto& scope : members) {
    shifts.push_back(judge_shift(scope, between, chance / static_cast<double>(scopes)));
  }
  return shifts;
}

}  // namespace

Comparison hold_against(const Yardstick& yardstick, const std::vector<Sample>& samples,
                        const RowRules& rules, double false_alarm_rate) {
  RunNoise noise = measure_noise(samples, rules);
  moderate(noise.variances);
  Comparison comparison{std::vector(samples.size(), Speed::not_compared), {}};
  std::vector<RowPair> rows;
  std::vector<Speed*> speeds;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::optional<Norm>& norm = yardstick.norms[samples[i].row];
    const RowRule& rule = rules[samples[i].row];
    if (!rule.is_judged) comparison.speeds[i] = Speed::shown_only;
    if (!norm || !rule.is_judged) continue;
    const Variance error = error_of(*norm, noise.variances[i], noise.counts[i]);
    rows.push_back({&*norm, &samples[i].rate, &rule,
                    log_rate(samples[i].rate.median / norm->median), noise.levels[i] - norm->level,
                    error, error + norm->between_nodes});
    speeds.push_back(&comparison.speeds[i]);
  }

  const Variance between = scatter_between_runs(rows);
  const double chance = false_alarm_rate / kinds_of_test;
  comparison.shifts = judge_shifts(rows, rules.scope_names().size(), between, chance);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].error = rows[i].error + between;
    *speeds[i] = judge_row(rows[i], yardstick.outliers, chance / static_cast<double>(rows.size()));
  }
  return comparison;
}

}  // namespace assay::report
