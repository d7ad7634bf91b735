#include "judge/history/trends.hpp"

#include <algorithm>
#include <cmath>

#include "judge/statistics/run_noise.hpp"

namespace assay::report {
namespace {

/// A row that came or went would move its scope's median, so it must be in this share of the runs.
constexpr double least_presence = 0.9;

/// A step or a creep of under this share of the allowance is not worth a line.
constexpr double least_notable_share = 1.0 / 3;

/// Fills the rows' series. Returns how far repetitions alone would scatter each.
std::vector<Variance> gather_rows(const History& history, const RowRules& rules,
                                  std::vector<Trend>& rows) {
  std::vector<std::vector<double>> variances(rows.size());
  std::vector<std::vector<double>> drifts(rows.size());
  std::vector<Variance> floors(rows.size());
  for (std::size_t run = 0; run < history.runs.size(); ++run) {
    const std::vector<Sample>& samples = history.runs[run].samples;
    RunNoise noise = measure_noise(samples, rules);
    moderate(noise.variances);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::size_t row = samples[i].row;
      rows[row].runs.push_back(run);
      rows[row].values.push_back(log_rate(samples[i].rate.median));
      drifts[row].push_back(samples[i].rate.drift);
      variances[row].push_back(noise.variances[i].value * median_inefficiency / noise.counts[i]);
      floors[row].degrees += noise.variances[i].degrees;
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].runs.empty()) continue;
    floors[row].value = median(variances[row]);
    rows[row].allowance = std::max(rows[row].allowance, median(drifts[row]));
  }
  return floors;
}

/// The median of the scope's rows in each run, each row taken relative to its own median.
std::pair<Trend, Variance> gather_scope(Trend scope, const std::vector<std::size_t>& members,
                                        const std::vector<Trend>& rows,
                                        const std::vector<Variance>& floors, std::size_t runs) {
  std::vector<std::vector<double>> by_run(runs);
  std::vector<double> allowances;
  std::vector<double> variances;
  for (const std::size_t member : members) {
    const Trend& row = rows[member];
    const double middle = median(row.values);
    for (std::size_t i = 0; i < row.runs.size(); ++i)
      by_run[row.runs[i]].push_back(row.values[i] - middle);
    allowances.push_back(row.allowance);
    variances.push_back(floors[member].value);
  }
  scope.allowance = median(allowances);
  for (std::size_t run = 0; run < runs; ++run) {
    if (2 * by_run[run].size() <= members.size()) continue;
    scope.runs.push_back(run);
    scope.values.push_back(median(by_run[run]));
  }
  const double variance =
      median(variances) * median_inefficiency / static_cast<double>(members.size());
  return {std::move(scope), Variance{variance, floors[members.front()].degrees}};
}

void judge_latest_run(const History& history, const RowRules& rules, std::vector<Trend>& rows) {
  const std::span<const Node> earlier = std::span(history.runs).first(history.runs.size() - 1);
  const std::vector<Sample>& samples = history.runs.back().samples;
  const Comparison comparison =
      hold_against(yardstick_of_peers(earlier.last(std::min(earlier.size(), recent_runs)), rules),
                   samples, rules, run_false_alarm_rate);
  for (std::size_t i = 0; i < samples.size(); ++i)
    rows[samples[i].row].latest_speed = comparison.speeds[i];
}

/// For series too short to show their own scatter: how much all rows differ from one run to the
/// next. A real change comes at one run, so the calmest pair of runs counts.
Variance scatter_across_rows(const std::vector<Trend>& rows, std::size_t runs) {
  Variance least;
  for (std::size_t run = 1; runs > 2 && run < runs; ++run) {
    std::vector<double> differences;
    for (const Trend& row : rows) {
      if (row.is_judged && row.runs.size() == runs)
        differences.push_back(row.values[run] - row.values[run - 1]);
    }
    if (differences.size() < rows_to_show_scatter) return {};
    const Variance scatter{std::pow(robust_deviation(differences), 2) / 2,
                           robust_efficiency * static_cast<double>(differences.size())};
    if (run == 1 || scatter.value < least.value) least = scatter;
  }
  return least;
}

/// No later run can confirm a step down at the latest one, so its repetitions must.
Levels fit_row(const Trend& row, const Variance& noise, double chance) {
  Levels levels = fit_levels(row.values, noise, chance, Slope::allowed);
  const std::size_t last = row.values.size() - 1;
  const bool drops_at_the_end =
      last > 0 && levels.stretches.back().begin == last && row.values[last] < row.values[last - 1];
  if (!drops_at_the_end || row.latest_speed == Speed::slower || row.latest_speed == Speed::unstable)
    return levels;
  std::vector<double> values = row.values;
  values[last] = values[last - 1];
  return fit_levels(std::move(values), noise, chance, Slope::allowed);
}

Variance larger_of(const Variance& a, const Variance& b) {
  if (a.degrees == 0 || b.degrees == 0) return a.degrees == 0 ? b : a;
  return {std::max(a.value, b.value), a.degrees};
}

}  // namespace

double Trend::latest() const { return levels.at(levels.stretches.back(), values.size() - 1); }

double Trend::highest() const {
  double level = latest();
  for (const Levels::Stretch& stretch : levels.stretches) {
    level =
        std::max({level, levels.at(stretch, stretch.begin), levels.at(stretch, stretch.end - 1)});
  }
  return level;
}

double Trend::loss() const { return std::expm1(latest() - highest()); }

bool Trend::is_slower() const {
  return is_judged && !runs.empty() && -loss() > allowance + rounding_slack;
}

std::vector<Step> Trend::steps() const {
  std::vector<Step> found;
  const bool shows_all = is_slower();
  for (std::size_t i = 1; i < levels.stretches.size(); ++i) {
    const double change =
        std::expm1(levels.stretches[i].intercept - levels.stretches[i - 1].intercept);
    if (shows_all || std::abs(change) >= least_notable_share * allowance)
      found.push_back({runs[levels.stretches[i].begin], change});
  }
  return found;
}

double Trend::creep() const {
  const double change = std::expm1(levels.slope * (static_cast<double>(values.size()) - 1));
  return is_slower() || std::abs(change) >= least_notable_share * allowance ? change : 0;
}

Trends find_trends(const History& history, const Tolerances& tolerances) {
  const RowRules rules(history.rows.kinds(), tolerances);
  Trends trends;
  std::vector<std::string> names;
  for (std::size_t row = 0; row < rules.size(); ++row) {
    names.push_back(history.rows.kinds()[row].name);
    trends.rows.push_back(
        {names.back(), rules[row].scope, rules[row].tolerance, rules[row].is_judged});
  }
  tolerances.require_matches(names);
  const std::vector<Variance> floors = gather_rows(history, rules, trends.rows);

  const double chance =
      run_false_alarm_rate / static_cast<double>(rules.size() + rules.scope_names().size());
  std::vector<Variance> scatters;
  scatters.reserve(rules.size());
  for (const Trend& row : trends.rows) scatters.push_back(scatter_of(row.values));
  moderate(scatters);
  const Variance scatter_of_short_rows = scatter_across_rows(trends.rows, history.runs.size());
  judge_latest_run(history, rules, trends.rows);
  std::vector<std::vector<std::size_t>> members(rules.scope_names().size());
  for (std::size_t row = 0; row < rules.size(); ++row) {
    Trend& trend = trends.rows[row];
    if (trend.runs.empty()) continue;
    const Variance& scatter = scatters[row].degrees > 0 ? scatters[row] : scatter_of_short_rows;
    trend.levels = fit_row(trend, larger_of(scatter, floors[row]), chance);
    const double presence =
        static_cast<double>(trend.runs.size()) / static_cast<double>(history.runs.size());
    if (!trend.is_judged || presence < least_presence) continue;
    members[whole_run].push_back(row);
    if (trend.scope != whole_run) members[trend.scope].push_back(row);
  }

  for (std::size_t scope = 0; scope < members.size(); ++scope) {
    if (members[scope].size() < least_rows_in_scope) continue;
    auto [trend, floor] = gather_scope({rules.scope_names()[scope], scope}, members[scope],
                                       trends.rows, floors, history.runs.size());
    trend.levels = fit_levels(trend.values, larger_of(scatter_of(trend.values), floor), chance,
                              Slope::allowed);
    trends.scopes.push_back(std::move(trend));
  }
  return trends;
}

}  // namespace assay::report
