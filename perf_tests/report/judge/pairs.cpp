#include "judge/pairs.hpp"

#include "statistics/scatter.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

using RowLevels = std::vector<std::optional<RowLevel>>;

Variance between_places(const Levels& reference, const Levels& result, Against against,
                        const Circumstances& now) {
  if (now.is_paired && !result.node->context.from_gpu())
    return {deviation_between_processes * deviation_between_processes, known};
  if (!now.is_another_card) return {};
  // A reference of many cards is nearly exact, so only the one card's half counts.
  const double share =
      against == Against::peers ? (1 + 1 / static_cast<double>(reference.runs)) / 2 : 1;
  return {share * deviation_between_cards * deviation_between_cards, known};
}

std::vector<Pair> matched(const RowLevels& before, const RowLevels& after) {
  std::vector<Pair> pairs(before.size());
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    if (before[row] && after[row] && before[row]->median > log_rate(0))
      pairs[row] = {&*before[row], &*after[row]};
  }
  return pairs;
}

/// Returns the variance between runs that the series show together. A series that is noisier than
/// most within a run gets more of it.
double add_noise_between_runs(std::vector<Pair>& series, const Pairs& all, const Rules& rules) {
  std::vector<Pair*> judged;
  for (std::size_t row = 0; row < series.size(); ++row) {
    if (series[row].after != nullptr && rules[row].is_judged) judged.push_back(&series[row]);
  }
  if (judged.empty()) return {};
  const double usual_noise = std::max(least_variance, median_of(judged, &Pair::noise));
  std::vector<Difference> differences;
  differences.reserve(judged.size());
  for (const Pair* pair : judged) {
    differences.push_back({pair->after->level.value - pair->before->level.value,
                           pair->before->level.error.value + pair->after->level.error.value,
                           (1 + std::sqrt(pair->noise() / usual_noise)) / 2});
  }
  const bool are_many = judged.size() >= rows_to_show_scatter;
  const double excess = are_many ? excess_of(differences) : 0;
  const double common_loss =
      are_many ? std::max(0.0, -median_of(differences, &Difference::value)) : 0;
  for (std::size_t i = 0; i < judged.size(); ++i) {
    const Variance of_all{
        all.beyond_places(excess * differences[i].scale),
        std::lerp(degrees_on_a_quiet_machine, degrees_on_a_noisy_machine, noisiness_of(excess))};
    Pair& pair = *judged[i];
    const Variance& of_its_own = pair.own_scatter;
    pair.others = (of_its_own.value > of_all.value ? of_its_own : of_all) + all.between_places +
                  least_between_runs;
    const bool is_noise_unknown =
        pair.before->level.noise.degrees + pair.after->level.noise.degrees + of_its_own.degrees ==
        0;
    pair.common_loss = std::min(common_loss, log_loss(rules[&pair - series.data()].tolerance));
    if (is_noise_unknown && !are_many)
      pair.others =
          pair.others + Variance{2 * presumed_deviation * presumed_deviation, 2 * presumed_degrees};
  }
  return excess;
}

/// For each family. Each of several runs has a state of its own, so their median has less of it.
std::vector<WanderBetween> wander_of_families(const Levels& reference, const Levels& result) {
  std::vector<WanderBetween> wanders(reference.wander.shared_noise.size());
  for (const Levels* side : {&reference, &result}) {
    const auto runs = static_cast<double>(side->runs);
    for (std::size_t scope = 0; scope < wanders.size(); ++scope) {
      WanderBetween& wander = wanders[scope];
      wander.shared_noise = wander.shared_noise + side->wander.shared_noise[scope] / runs;
      wander.other_work = wander.other_work + side->wander.from_other_work() / runs;
    }
  }
  return wanders;
}

/// For each family, the median change of its native rows.
std::vector<double> usual_native_changes(const Pairs& pairs, const Rules& rules) {
  std::vector<std::vector<double>> changes(rules.scopes().size());
  for (std::size_t row = 0; row < rules.size(); ++row) {
    if (pairs.rows[row].after != nullptr && rules.kind(row).role == Role::native)
      changes[rules[row].scope].push_back(pairs.rows[row].log_ratio());
  }
  std::vector<double> usual(changes.size());
  std::ranges::transform(changes, usual.begin(),
                         [](const auto& family) { return family.empty() ? 0 : median(family); });
  return usual;
}

void add_wander(Pairs& pairs, const Levels& reference, const Levels& result, const Rules& rules) {
  const std::vector<WanderBetween> wanders = wander_of_families(reference, result);
  const std::vector<double> native_changes = usual_native_changes(pairs, rules);
  for (std::size_t row = 0; row < rules.size(); ++row) {
    Pair& pair = pairs.rows[row];
    if (pair.after == nullptr) continue;
    pair.wander = wanders[rules[row].scope];
    pair.wander.shared_noise.value *= pair.before->sensitivity;
    pair.wander.moved_cores = from_moved_cores(pair.before->placement, pair.after->placement);

    // A new state may move a row far more than its control. But unless it was measured, the state
    // is only as new as native rows show: the control itself, or most of the family's. They speak
    // only for a row that is bound as they are. A variant of another kind may run on one thread,
    // and at the edge of the cache each variant keeps another part of its arrays there.
    WanderBetween& of_ratio = pairs.over_control[row].wander = pair.wander;
    const bool is_bound_alike =
        rules.kind(row).role != Role::other && pair.before->sensitivity == 1;
    if (pairs.over_control[row].after == nullptr || !is_bound_alike) continue;
    const double control_change = pairs.rows[rules[row].control.value_or(row)].log_ratio();
    const double loss = std::max({0.0, -control_change, -native_changes[rules[row].scope]});
    const double presumed = of_ratio.shared_noise.value + of_ratio.other_work.value;
    const double shown = presumed > loss * loss ? loss * loss / presumed : 1;
    of_ratio.shared_noise.value *= shown;
    of_ratio.other_work.value *= shown;
  }
}

// A reference's repetitions can't show that strays are rarer than one among them (Laplace's rule of
// succession). And other work may go unmeasured as often as it was measured.
RepetitionPrior at_worst(const Levels& reference, const Levels& result) {
  double repetitions = 0;
  for (const std::optional<RowLevel>& row : reference.rows)
    repetitions += row ? row->level.count : 0;
  RepetitionPrior prior = reference.repetitions;
  prior.stray_share = std::min(
      most_strays, std::max(prior.stray_share, 1 / (repetitions + 2)) +
                       std::max(reference.wander.spoiled_share, result.wander.spoiled_share));
  return prior;
}

}  // namespace

Pairs pair_up(const Levels& reference, const Levels& result, const Rules& rules, Against against,
              const Circumstances& now) {
  Pairs pairs{.rows = matched(reference.rows, result.rows),
              .over_control = matched(reference.over_control, result.over_control),
              .between_places = between_places(reference, result, against, now),
              .at_worst = at_worst(reference, result)};
  for (std::vector<Pair>* series : {&pairs.rows, &pairs.over_control}) {
    for (Pair& pair : *series) {
      if (pair.before == nullptr) continue;
      pair.own_scatter = pair.before->between_runs / static_cast<double>(result.runs);
      // Peers have a card each, but nights share one.
      if (against == Against::peers)
        pair.own_scatter.value = pairs.beyond_places(pair.own_scatter.value);
    }
  }
  add_noise_between_runs(pairs.over_control, pairs, rules);
  pairs.between_runs = add_noise_between_runs(pairs.rows, pairs, rules);
  if (!now.is_paired) add_wander(pairs, reference, result, rules);
  return pairs;
}

}  // namespace assay::report
