#include "judge/trends.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

/// The position in the series of the highest level, and that level.
std::pair<double, std::size_t> summit_of(const Course& course) {
  std::pair<double, std::size_t> summit(-HUGE_VAL, 0);
  for (const Course::Stretch& stretch : course.stretches) {
    for (const std::size_t at : {stretch.begin, stretch.end - 1})
      summit = std::max(summit, std::pair(course.at(stretch, at), at));
  }
  return summit;
}

/// The median of the members in each run that has most of them, each relative to its own median.
Trend trend_of_scope(std::size_t scope, const std::vector<const Trend*>& members,
                     std::size_t runs) {
  std::vector<std::vector<double>> by_run(runs);
  for (const Trend* row : members) {
    const double middle = median(row->values);
    for (std::size_t i = 0; i < row->runs.size(); ++i)
      by_run[row->runs[i]].push_back(row->values[i] - middle);
  }
  Trend trend{true, scope, scope, median_of(members, &Trend::tolerance)};
  for (std::size_t run = 0; run < runs; ++run) {
    if (2 * by_run[run].size() <= members.size()) continue;
    trend.runs.push_back(run);
    trend.values.push_back(median(by_run[run]));
  }
  return trend;
}

}  // namespace

double Trend::loss() const {
  return std::expm1(course.at(course.stretches.back(), values.size() - 1) -
                    summit_of(course).first);
}

std::pair<std::vector<std::size_t>, std::vector<std::size_t>> Trend::highest_and_latest() const {
  const std::size_t summit = summit_of(course).second;
  const auto high = std::ranges::find_if(course.stretches,
                                         [&](const auto& stretch) { return summit < stretch.end; });
  const Course::Stretch& last = course.stretches.back();
  // In a creep, both ends of one stretch serve.
  const std::size_t most =
      &*high == &last ? std::min(runs_in_a_level, (last.end - last.begin) / 2) : runs_in_a_level;
  const auto count = static_cast<std::ptrdiff_t>(std::min(most, high->end - high->begin));
  const auto first =
      runs.begin() + (course.slope < 0 ? static_cast<std::ptrdiff_t>(high->begin)
                                       : static_cast<std::ptrdiff_t>(high->end) - count);
  return {{first, first + count},
          {runs.end() - static_cast<std::ptrdiff_t>(std::min(most, last.end - last.begin)),
           runs.end()}};
}

std::pair<std::size_t, std::size_t> Trend::around_the_loss() const {
  const auto [summit, at_summit] = summit_of(course);
  const double latest = course.at(course.stretches.back(), values.size() - 1);
  const double quarter = (summit - latest) / 4;
  std::size_t before = at_summit;
  std::size_t after = values.size() - 1;
  if (creep() >= 0) {
    const auto is_past_the_summit = [at = at_summit](const auto& one) { return one.begin > at; };
    const auto fallen = std::ranges::find_if(course.stretches, is_past_the_summit);
    const auto low = std::find_if(fallen, course.stretches.end(), [&](const auto& one) {
      return course.at(one, one.begin) < latest + quarter;
    });
    if (low != course.stretches.end())
      std::tie(before, after) = std::pair(fallen->begin - 1, low->begin);
  }
  // Noise may have moved a step, so runs that are not clearly on one side of it lie between.
  while (before > 0 && values[before] < summit - quarter) --before;
  while (after + 1 < values.size() && values[after] > latest + quarter) ++after;
  return {runs[before], runs[after]};
}

std::vector<Step> Trend::steps() const {
  std::vector<Step> found;
  for (std::size_t i = 1; i < course.stretches.size(); ++i) {
    const double change =
        std::expm1(course.stretches[i].intercept - course.stretches[i - 1].intercept);
    if (-loss() > tolerance || std::abs(change) >= least_notable_share * tolerance)
      found.push_back({runs[course.stretches[i].begin], change});
  }
  return found;
}

double Trend::creep() const {
  const double change = std::expm1(course.slope * (static_cast<double>(values.size()) - 1));
  return -loss() > tolerance || std::abs(change) >= least_notable_share * tolerance ? change : 0;
}

std::vector<Trend> find_trends(const std::vector<Levels>& runs, const Rules& rules,
                               double between_runs) {
  std::vector<Trend> rows;
  std::vector<Variance> scatters;
  std::vector<double> least_noises;
  for (std::size_t row = 0; row < rules.size(); ++row) {
    Trend trend{false, row, rules[row].scope, rules[row].tolerance};
    for (std::size_t run = 0; run < runs.size(); ++run) {
      if (!runs[run].rows[row]) continue;
      trend.runs.push_back(run);
      trend.values.push_back(runs[run].rows[row]->level.value);
    }
    if (trend.runs.empty() || !rules[row].is_wanted || !rules[row].is_judged) continue;
    least_noises.push_back(
        median_of(trend.runs,
                  [&](std::size_t run) { return runs[run].rows[row]->level.error.value; }) +
        (trend.runs.size() < runs_to_show_scatter ? between_runs : 0));
    scatters.push_back(scatter_of(trend.values));
    rows.push_back(std::move(trend));
  }
  moderate(scatters);

  const double chance =
      errors_of_a_comparison.of_failing / static_cast<double>(rules.size() + rules.scopes().size());
  const auto fit = [&](Trend& trend, Variance scatter, double least_noise) {
    trend.course = fit_course(trend.values, {std::max(scatter.value, least_noise), scatter.degrees},
                              chance, Slope::allowed);
  };
  std::vector<std::vector<const Trend*>> members(rules.scopes().size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    fit(rows[i], scatters[i], least_noises[i]);
    // A row that came or went would move its scope's median.
    if (10 * rows[i].runs.size() < 9 * runs.size()) continue;
    for (const std::size_t scope : {whole_run, rows[i].scope}) members[scope].push_back(&rows[i]);
  }
  std::vector<Trend> trends;
  for (std::size_t scope = 0; scope < members.size(); ++scope) {
    if (members[scope].size() < least_rows_in_scope ||
        (scope != whole_run && members[scope] == members[whole_run]))
      continue;
    Trend& trend = trends.emplace_back(trend_of_scope(scope, members[scope], runs.size()));
    fit(trend, scatter_of(trend.values),
        median(least_noises) * median_inefficiency / static_cast<double>(members[scope].size()));
  }
  std::ranges::move(rows, std::back_inserter(trends));
  return trends;
}

}  // namespace assay::report
