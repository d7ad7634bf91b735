#include "judge/wander.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/cached_share.hpp"
#include "judge/thresholds.hpp"
#include "statistics/correlation.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

using Series = std::vector<std::vector<double>>;

/// How closely the variants of an operation surely move together from round to round.
double correlation_of_variants(const Series& series, const Rules& rules) {
  std::vector<Series> operations(series.size());
  for (std::size_t row = 0; row < series.size(); ++row) {
    if (series[row].size() > 1) operations[rules[row].first_variant].push_back(series[row]);
  }
  const Correlation seen = correlation_within(operations);
  return std::lerp(presumed_correlation, std::max(0.0, seen.less(deviations_of_a_sure_correlation)),
                   seen.degrees / (seen.degrees + presumed_degrees_of_correlation));
}

// One thread's neighbour spoils a turn, so a run of many threads loses more turns to the same load.
// A GPU's memory is used only by its own processes, which are seen.
double load_of(const Context& context) {
  if (context.from_gpu()) return 0;
  return 1 - std::pow(std::max(0.0, 1 - context.spoiled_share), 1 / std::max(1.0, context.threads));
}

}  // namespace

// The neighbours that a run meets are a sample of all on the server, whose variances add up.
// Like all noise between runs, it has heavy tails.
Variance Wander::from_other_work() const {
  return {
      std::min(1.0, load / spoiled_share_that_disturbs) * std::pow(deviation_of_a_disturbed_run, 2),
      degrees_on_a_quiet_machine};
}

Wander wander_of(const Series& series, const std::vector<const Level*>& levels, const Rules& rules,
                 const Context& context) {
  Wander wander{std::vector<Variance>(rules.scopes().size()), context.spoiled_share,
                load_of(context)};
  std::vector<std::vector<double>> noises(rules.scopes().size());
  std::set<std::size_t> operations;
  for (std::size_t row = 0; row < levels.size(); ++row) {
    if (levels[row] == nullptr) continue;
    noises[rules[row].scope].push_back(levels[row]->noise.value);
    // All the variants of an operation meet the same states.
    if (operations.insert(rules[row].first_variant).second)
      wander.shared_noise[rules[row].scope].degrees += levels[row]->count - 1;
  }
  const double correlation = correlation_of_variants(series, rules);
  for (std::size_t scope = 0; scope < noises.size(); ++scope) {
    if (!noises[scope].empty())
      wander.shared_noise[scope].value = correlation * median(noises[scope]);
  }
  return wander;
}

Wander pooled(const std::vector<const Wander*>& runs) {
  Wander wander{{}, median_of(runs, &Wander::spoiled_share), median_of(runs, &Wander::load)};
  for (std::size_t scope = 0; scope < runs.front()->shared_noise.size(); ++scope) {
    wander.shared_noise.push_back(
        {median_of(runs, [&](const Wander* run) { return run->shared_noise[scope].value; }),
         median_of(runs, [&](const Wander* run) { return run->shared_noise[scope].degrees; }) *
             static_cast<double>(runs.size())});
  }
  return wander;
}

double sensitivity_of(const Sample& sample, const RowKind& row, const Context& context) {
  const bool has_known_bytes = row.unit == Unit::bytes && sample.seconds > 0;
  if (context.from_gpu() || context.cache_bytes == 0 || !has_known_bytes) return 1;
  const double cached = cached_share(sample, row, context);
  const bool is_at_the_edge = cached > largest_cached_share + rounding_slack &&
                              1 / cached > least_share_at_the_edge + rounding_slack;
  return is_at_the_edge ? wander_at_the_edge * wander_at_the_edge : 1;
}

Variance from_moved_cores(const std::optional<Placement>& before,
                          const std::optional<Placement>& after) {
  if (!before || !after) return {};
  return {std::pow(deviation_for_a_moved_handoff * (after->median - before->median), 2), known};
}

Variance from_moving_cores(const std::optional<Placement>& placement) {
  if (!placement) return {};
  return {2 * std::pow(deviation_for_a_moved_handoff, 2) * placement->variance, known};
}

}  // namespace assay::report
