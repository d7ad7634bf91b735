#include "judge/levels.hpp"

#include <cmath>

#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

using Series = std::vector<std::vector<double>>;
using RowLevels = std::vector<std::optional<RowLevel>>;

RepetitionPrior presumed(double down_share) {
  return {{presumed_deviation * presumed_deviation, presumed_degrees},
          1 / presumed_steady_repetitions,
          down_share,
          stray_distance,
          presumed_steady_repetitions};
}

std::vector<const Sample*> by_row(const Node& node, const Rules& rules) {
  std::vector<const Sample*> samples(rules.size());
  for (const Sample& sample : node.samples) samples[sample.row] = &sample;
  return samples;
}

RowLevels fitted(const Series& series, RepetitionPrior& prior) {
  const bool shows_noise =
      std::ranges::any_of(series, [](const auto& values) { return values.size() > 1; });
  std::vector<Level> levels = shows_noise ? levels_of(series, prior) : std::vector<Level>();
  RowLevels rows(series.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (series[row].empty()) continue;
    rows[row] = {shows_noise ? std::move(levels[row]) : Level::of(series[row][0], {}, 1),
                 median(series[row])};
  }
  return rows;
}

/// `series` has the repetitions of each row, or none.
Levels levels_from(const Series& series, const Node& node, const Rules& rules, double down_share) {
  Levels levels{{}, {}, {}, presumed(down_share), &node};
  levels.rows = fitted(series, levels.repetitions);

  Series ratios(series.size());
  for (std::size_t row = 0; row < series.size(); ++row) {
    if (!rules[row].control) continue;
    const std::vector<double>& native = series[*rules[row].control];
    for (std::size_t i = 0; i < std::min(series[row].size(), native.size()); ++i)
      ratios[row].push_back(series[row][i] - native[i]);
  }
  RepetitionPrior of_ratios = presumed(0.5);
  levels.over_control = fitted(ratios, of_ratios);

  for (const Sample& sample : node.samples) {
    std::optional<RowLevel>& row = levels.rows[sample.row];
    const Rate& rate = sample.rate;
    if (!row) {  // The file has only aggregates.
      const auto count = static_cast<double>(rate.repetitions);
      const Variance noise{rate.spread * rate.spread, count - 1};
      row = {Level::of(log_rate(rate.median), noise, std::max(1.0, count / median_inefficiency))};
    }
    row->median = log_rate(rate.median);
    row->interference = rate.interference;
    row->seconds = sample.seconds;
    row->sensitivity = sensitivity_of(sample, rules.kind(sample.row), node.context);
    row->placement = rate.placement;
    row->rate = &rate;
  }
  std::vector<const Level*> fits;
  fits.reserve(levels.rows.size());
  for (const std::optional<RowLevel>& row : levels.rows)
    fits.push_back(row ? &row->level : nullptr);
  levels.wander = wander_of(series, fits, rules, node.context);
  return levels;
}

std::optional<Placement> usual_placement(const std::vector<const RowLevel*>& runs) {
  std::vector<Placement> placements;
  for (const RowLevel* run : runs) {
    if (run->placement) placements.push_back(*run->placement);
  }
  if (placements.empty()) return std::nullopt;
  return Placement{static_cast<float>(median_of(placements, &Placement::median)),
                   static_cast<float>(median_of(placements, &Placement::variance))};
}

RowLevels pooled_rows(const std::vector<const Levels*>& runs, RowLevels Levels::* member) {
  RowLevels rows((runs.front()->*member).size());
  std::vector<Variance> scatters(rows.size());
  std::vector<double> errors(rows.size());
  std::vector<double> worths(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::vector<const RowLevel*> seen;
    std::vector<double> values;
    double degrees = 0;
    for (const Levels* run : runs) {
      const std::optional<RowLevel>& one = (run->*member)[row];
      if (!one) continue;
      seen.push_back(&*one);
      values.push_back(one->level.value);
      degrees += one->level.noise.degrees;
    }
    if (seen.empty()) continue;
    const auto count = static_cast<double>(seen.size());
    const Variance noise{
        median_of(seen, [](const RowLevel* one) { return one->level.noise.value; }),
        std::max(degrees / count, robust_efficiency * degrees)};
    const double repetitions =
        median_of(seen, [](const RowLevel* one) { return one->level.count; });
    errors[row] = noise.value / repetitions;
    worths[row] = count > 2 ? count / median_inefficiency : count;
    rows[row] = {Level::of(median(values), noise, repetitions * worths[row]),
                 median_of(seen, &RowLevel::median),
                 {},
                 median_of(seen, &RowLevel::interference),
                 median_of(seen, &RowLevel::seconds),
                 median_of(seen, &RowLevel::sensitivity),
                 usual_placement(seen)};
    if (seen.size() >= runs_to_show_scatter)
      scatters[row] = {std::pow(robust_deviation(values), 2), robust_efficiency * (count - 1)};
  }
  std::vector<Variance> moderated = scatters;
  moderate(moderated);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (scatters[row].degrees > 0)
      rows[row]->between_runs = {std::max(0.0, moderated[row].value - errors[row]),
                                 moderated[row].degrees};
  }
  return rows;
}

}  // namespace

Levels levels_of(const Node& node, const Rules& rules) {
  Series series(rules.size());
  for (const auto& [row, rate, seconds, share] : node.samples) {
    for (const float offset : rate.offsets) series[row].push_back(log_rate(rate.median) + offset);
  }
  return levels_from(series, node, rules, share_of_strays_down);
}

std::pair<Levels, Levels> paired_levels(const Node& result, const Node& baseline,
                                        const Rules& rules) {
  const std::vector<const Sample*> partners = by_row(baseline, rules);
  Series ratios(rules.size());
  Series still(rules.size());
  for (const Sample& sample : result.samples) {
    const Sample* const partner = partners[sample.row];
    if (partner == nullptr) continue;
    ratios[sample.row] = paired_log_ratios(sample.rate, partner->rate);
    still[sample.row].assign(ratios[sample.row].size(), log_rate(partner->rate.median));
    for (double& ratio : ratios[sample.row]) ratio += log_rate(partner->rate.median);
  }
  std::pair both(levels_from(ratios, result, rules, 0.5), levels_from(still, baseline, rules, 0.5));
  for (std::size_t row = 0; row < rules.size(); ++row) {
    if (ratios[row].empty()) continue;
    both.first.rows[row]->median = median(ratios[row]);
    both.first.rows[row]->rate = nullptr;
    for (RowLevels* levels : {&both.second.rows, &both.second.over_control}) {
      if (auto& one = (*levels)[row]) one->level = Level::of(one->level.value, {0, known}, known);
    }
  }
  return both;
}

Levels pooled(const std::vector<const Levels*>& runs) {
  if (runs.size() == 1) return *runs.front();
  std::vector<const Wander*> wanders(runs.size());
  std::ranges::transform(runs, wanders.begin(), [](const Levels* run) { return &run->wander; });
  Levels levels{pooled_rows(runs, &Levels::rows),
                pooled_rows(runs, &Levels::over_control),
                pooled(wanders),
                runs.front()->repetitions,
                runs.back()->node,
                runs.size()};
  levels.repetitions.stray_share =
      median_of(runs, [](const Levels* run) { return run->repetitions.stray_share; });
  return levels;
}

}  // namespace assay::report
