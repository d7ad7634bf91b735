#include "judge/statistics/between_cards.hpp"

#include <string>

namespace assay::report {
namespace {

constexpr std::size_t judged_rows_for_each_excused = 100;

}  // namespace

bool ran_on_two_cards(const Context& one, const Context& other) {
  const std::string card = setting(one, key::gpu_uuid);
  const std::string other_card = setting(other, key::gpu_uuid);
  return !card.empty() && !other_card.empty() && card != other_card;
}

void excuse_drift_between_cards(Comparison& comparison, const Yardstick& yardstick,
                                const std::vector<Sample>& samples, const RowRules& rules) {
  std::vector<std::size_t> losers;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Speed speed = comparison.speeds[i];
    if (speed == Speed::slower || speed == Speed::too_noisy) losers.push_back(i);
  }
  if (judged_rows_for_each_excused * losers.size() > comparison.shifts[whole_run].rows) return;
  for (const std::size_t i : losers) {
    const std::size_t row = samples[i].row;
    const double loss = -relative_change(yardstick.norms[row]->median, samples[i].rate.median);
    if (!rules[row].is_named && loss <= drift_between_cards + rounding_slack) {
      comparison.speeds[i] = Speed::drifted;
    }
  }
}

}  // namespace assay::report
