#include "judge/statistics/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "judge/statistics/between_runs.hpp"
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

template <class Figure>
double median_over(const std::vector<const RowPair*>& rows, Figure figure) {
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](const RowPair* row) { return figure(*row); });
  return median(std::move(values));
}

/// A steady disturbance can last as long as a family runs, so only `families` average it out.
Shift judge_shift(const std::vector<const RowPair*>& rows, const BetweenRuns& between,
                  double families, double chance) {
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
              of_repetitions.value + between.disturbance.value / families,
              median_over(rows, [](const RowPair& r) { return r.allowance(); })};
  const auto beyond_allowance = std::ranges::count_if(rows, [](const RowPair* row) {
    return -relative_change(row->norm->median, row->rate->median) >
           row->allowance() + rounding_slack;
  });
  if (rows.size() < least_rows_in_scope || 2 * beyond_allowance <= std::ssize(rows)) return shift;
  // Rows that run one after another share whatever disturbs a run, so less of that averages out.
  // What sets one healthy node apart from the next may be the same in all its rows.
  const Variance error = of_repetitions + between.scatter / std::sqrt(count) +
                         between.for_a_scope(count, families, chance) +
                         typical([](const RowPair& r) { return r.norm->between_nodes; });
  shift.is_slower = is_significant(-shift.log_ratio, error, chance);
  return shift;
}

std::vector<Shift> judge_shifts(const std::vector<RowPair>& rows, std::size_t scopes,
                                const BetweenRuns& between, double chance) {
  std::vector<std::vector<const RowPair*>> members(scopes);
  for (const RowPair& row : rows) {
    members[whole_run].push_back(&row);
    if (row.rule->scope != whole_run) members[row.rule->scope].push_back(&row);
  }
  std::vector<Shift> shifts;
  shifts.reserve(scopes);
  for (const auto& scope : members) {
    const std::size_t families =
        shifts.size() == whole_run ? std::max<std::size_t>(1, scopes - 1) : 1;
    shifts.push_back(judge_shift(scope, between, static_cast<double>(families),
                                 chance / static_cast<double>(scopes)));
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

  BetweenRuns between = between_runs(rows);
  if (yardstick.disturbance.value > between.disturbance.value)
    between = {{}, yardstick.disturbance};
  const double chance = false_alarm_rate / kinds_of_test;
  comparison.shifts = judge_shifts(rows, rules.scope_names().size(), between, chance);
  if (rows.empty()) return comparison;

  const double chance_of_a_row = chance / static_cast<double>(rows.size());
  const Variance between_for_a_row = between.for_a_row(chance_of_a_row);
  comparison.disturbance = between.disturbance;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].error = rows[i].error + between_for_a_row;
    if (between.disturbance.value > 0) rows[i].disturbance = between_for_a_row;
    *speeds[i] = judge_row(rows[i], yardstick.outliers, chance_of_a_row);
  }
  return comparison;
}

}  // namespace assay::report
