#include "harness/measure/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <thread>

#include "assay/format/row_name.hpp"
#include "harness/measure/sitting.hpp"
#include "present/units.hpp"

namespace assay::bench {
namespace {

using RoundsClock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Even a run of one row spreads its repetitions: a round lasts as long as this many turns, but is
/// not made to last beyond `longest_rest`.
constexpr double turns_in_the_shortest_round = 150;
constexpr Seconds longest_rest(0.3);
/// Even a short run may spend as long as this many turns on rows that need more repetitions.
constexpr double turns_always_spared = 3000;

class Rounds {
 public:
  Rounds(const std::vector<Stage*>& stages, const Pace& pace, std::ostream& progress)
      : stages_(stages), pace_(pace), progress_(progress) {
    for (const Row& row : stages.front()->rows()) width_ = std::max(width_, row.name.size());
  }

  void take(const std::vector<Sitting*>& sittings) {
    std::this_thread::sleep_until(next_start_);
    next_start_ = RoundsClock::now() +
                  std::min(longest_rest, Seconds(turns_in_the_shortest_round * pace_.turn_seconds));
    if (++rounds_ > 1) {
      progress_ << fmt::format("Round {}: {}\n", rounds_,
                               report::count_of(sittings.size(), "operation"))
                << std::flush;
    }
    for (Stage* const stage : stages_) stage->release();
    for (Sitting* const sitting : sittings) {
      sitting->visit();
      for (const Seat& seat : sitting->seats()) {
        if (seat.stage == stages_.front()) tell_of(seat);
      }
    }
  }

 private:
  void tell_of(const Seat& seat) {
    const bool is_newly_wrong = seat.fault && wrong_.insert(&seat).second;
    if (rounds_ > 1 && !is_newly_wrong) return;
    const Row& row = seat.row();
    told_ += rounds_ == 1 ? 1 : 0;
    progress_ << fmt::format(
                     "[{:>3}/{}] {:<{}} {}\n", told_, seat.stage->rows().size(), row.name, width_,
                     seat.fault ? "WRONG: " + *seat.fault
                                : report::format_rate(row.work / seat.visits.back().seconds_per_run,
                                                      row.traits.unit))
              << std::flush;
  }

  const std::vector<Stage*>& stages_;
  const Pace& pace_;
  std::ostream& progress_;
  std::chrono::time_point<RoundsClock, Seconds> next_start_;
  std::size_t rounds_ = 0;
  std::size_t width_ = 0;
  std::size_t told_ = 0;
  std::set<const Seat*> wrong_;
};

std::string_view family_of(const Sitting& sitting) {
  return format::family_of(sitting.seats().front().row().name);
}

/// For each family, the unrest that over half of its operations have.
std::map<std::string_view, double> usual_unrests(const std::vector<Sitting*>& sittings) {
  std::map<std::string_view, std::vector<double>> by_family;
  for (const Sitting* sitting : sittings)
    by_family[family_of(*sitting)].push_back(sitting->unrest());
  std::map<std::string_view, double> usual;
  for (auto& [family, unrests] : by_family) {
    std::ranges::sort(unrests);
    usual[family] = unrests[(unrests.size() - 1) / 2];
  }
  return usual;
}

/// Those that most need a visit, until they fill a `round`, and as far as the time `left` allows.
std::vector<Sitting*> neediest(const std::vector<Sitting*>& sittings, Seconds round, Seconds left) {
  std::multimap<double, Sitting*, std::greater<>> by_need;
  const std::map<std::string_view, double> usual = usual_unrests(sittings);
  for (Sitting* const sitting : sittings)
    by_need.emplace(sitting->need(usual.at(family_of(*sitting))), sitting);
  std::vector<Sitting*> chosen;
  Seconds planned(0);
  for (const auto& [need, sitting] : by_need) {
    const Seconds with_it = planned + Seconds(sitting->seconds_of_a_visit());
    if (need <= 1 || planned >= round || with_it >= left) continue;
    chosen.push_back(sitting);
    planned = with_it;
  }
  std::ranges::sort(chosen);  // In their first order, neighbours can share arrays.
  return chosen;
}

}  // namespace

void measure_in_rounds(const std::vector<Stage*>& stages, const Pace& pace,
                       std::ostream& progress) {
  std::vector<Sitting> sittings = Sitting::all_of(stages, pace);
  std::vector<Sitting*> all(sittings.size());
  std::ranges::transform(sittings, all.begin(), [](Sitting& sitting) { return &sitting; });

  Rounds rounds(stages, pace, progress);
  const auto start = RoundsClock::now();
  for (std::size_t round = 0; round < pace.least_repetitions; ++round) rounds.take(all);

  const Seconds taken = RoundsClock::now() - start;
  const Seconds spare =
      pace.spare_share * std::max(taken, Seconds(turns_always_spared * pace.turn_seconds *
                                                 static_cast<double>(pace.turns)));
  // The spare time is dealt out in as many rounds as a row may need.
  const Seconds round = spare / static_cast<double>(pace.most_repetitions);
  while (true) {
    const auto next = neediest(all, round, start + taken + spare - RoundsClock::now());
    if (next.empty()) return;
    rounds.take(next);
  }
}

}  // namespace assay::bench
