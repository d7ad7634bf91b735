#include "harness/measure/sitting.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "assay/format/row_name.hpp"
#include "judge/thresholds.hpp"
#include "statistics/summaries.hpp"

namespace assay::bench {
namespace {

bool is_spoiling(double interference) { return interference > report::spoiling_interference; }

/// The turns of one row in one visit.
struct Turns {
  std::vector<Turn> clean, spoiled;

  /// Whether it has had its time, or other work has spoiled twice as much.
  [[nodiscard]] bool are_enough(const Pace& pace, const Row& row) const {
    const auto fill = [&](const std::vector<Turn>& turns, std::size_t times) {
      double seconds = 0;
      for (const Turn& turn : turns) seconds += turn.seconds_spent;
      const std::size_t wanted = times * pace.turns;
      return turns.size() >= wanted ||
             (turns.size() >= times && seconds >= static_cast<double>(wanted) * pace.turn_seconds);
    };
    return fill(clean, 1) || fill(spoiled, row.takes_long ? 1 : 2);
  }

  /// The middle one of the clean turns, or else the one that was least spoiled.
  [[nodiscard]] Turn typical() {
    if (clean.empty()) return std::ranges::min(spoiled, {}, &Turn::interference);
    std::ranges::sort(clean, {}, &Turn::seconds_per_run);
    return clean[(clean.size() - 1) / 2];
  }
};

}  // namespace

std::vector<Sitting> Sitting::all_of(const std::vector<Stage*>& stages, const Pace& pace) {
  std::vector<Sitting> sittings;
  std::map<std::string, std::size_t> by_operation;
  for (Stage* const stage : stages) {
    for (std::size_t row = 0; row < stage->rows().size(); ++row) {
      const auto [entry, is_new] = by_operation.try_emplace(
          format::without_variant(stage->rows()[row].name), sittings.size());
      if (is_new) sittings.push_back(Sitting(pace));
      sittings[entry->second].seat(*stage, row);
    }
  }
  return sittings;
}

// A row sits next to its namesake on another stage, so that little time passes between the two.
void Sitting::seat(Stage& stage, std::size_t position) {
  const Row& row = stage.rows()[position];
  const auto namesake =
      std::ranges::find_if(seats_, [&](const Seat& seat) { return seat.row().name == row.name; });
  if (namesake != seats_.end()) {
    seats_.insert(namesake + 1, {&stage, position, namesake->arrays});
    return;
  }
  const auto sharer = std::ranges::find_if(seats_, [&](const Seat& seat) {
    return seat.stage == &stage && seat.row().recipe == row.recipe;
  });
  seats_.push_back({&stage, position, sharer != seats_.end() ? sharer->arrays : seats_.size()});
}

void Sitting::take_turns(std::vector<Seat*> seats) {
  std::map<const Seat*, Turns> taken;
  while (!seats.empty()) {
    // Namesakes go first by turns, in case the second gains or loses by it.
    for (std::size_t i = 1; i < seats.size(); ++i) {
      if (seats[i]->row().name == seats[i - 1]->row().name &&
          (interference_.size() % 2 == 1 || !taken.empty()))
        std::swap(seats[i], seats[i - 1]);
    }
    for (Seat* const seat : seats) {
      for (const Seat& other : seats_) {
        const bool is_tight = 2 * seat->row().footprint > seat->stage->available_bytes();
        if (other.stage != seat->stage && is_tight) other.stage->release();
      }
      const Turn turn = seat->stage->take_turn(seat->position);
      seat->fault = turn.fault;
      (is_spoiling(turn.interference) ? taken[seat].spoiled : taken[seat].clean).push_back(turn);
    }
    std::erase_if(seats, [&](Seat* seat) {
      if (seat->fault) return true;
      if (!taken[seat].are_enough(pace_, seat->row())) return false;
      seat->visits.push_back(taken[seat].typical());
      return true;
    });
  }
}

void Sitting::visit() {
  const auto start = std::chrono::steady_clock::now();
  std::map<std::size_t, std::vector<Seat*>> by_arrays;
  for (Seat& seat : seats_) by_arrays[seat.arrays].push_back(&seat);
  for (const auto& [arrays, seats] : by_arrays) take_turns(seats);

  double& most = interference_.emplace_back();
  for (const Seat& seat : seats_) {
    if (!seat.fault) most = std::max(most, seat.visits.back().interference);
  }
  for (const Seat& seat : seats_) {
    if (seat.fault) continue;
    std::vector<std::size_t> turns;
    for (const std::size_t visit : best_visits()) turns.push_back(seat.visits[visit].number);
    seat.stage->keep(seat.position, turns);
    // It would leave no room for the next operation's arrays on another stage.
    if (2 * seat.row().footprint > seat.stage->available_bytes()) seat.stage->release();
  }
  last_visit_ = std::chrono::steady_clock::now() - start;
}

// The clean visits, and if those are too few, the ones that were least spoiled.
std::vector<std::size_t> Sitting::best_visits() const {
  std::vector<std::size_t> visits(interference_.size());
  std::iota(visits.begin(), visits.end(), 0);
  std::ranges::sort(visits, {}, [&](std::size_t visit) { return interference_[visit]; });
  while (visits.size() > pace_.least_repetitions && is_spoiling(interference_[visits.back()]))
    visits.pop_back();
  std::ranges::sort(visits);
  return visits;
}

// With a namesake on another stage, what must be certain is the ratio of the two.
double Sitting::uncertainty(const Seat& seat, const std::vector<std::size_t>& visits) const {
  if (!seat.is_judged()) return 0;
  const auto namesake = std::ranges::find_if(seats_, [&](const Seat& other) {
    return &other != &seat && !other.fault && other.row().name == seat.row().name;
  });
  const bool is_paired = namesake != seats_.end();
  std::vector<double> logarithms;
  logarithms.reserve(visits.size());
  for (const std::size_t visit : visits) {
    logarithms.push_back(std::log(seat.visits[visit].seconds_per_run /
                                  (is_paired ? namesake->visits[visit].seconds_per_run : 1)));
  }
  const double drift = is_paired ? 0 : seat.row().traits.drift;
  return report::margin_of_error(logarithms) /
         (report::wanted_margin_share * std::max(report::default_tolerance, drift));
}

double Sitting::unrest() const {
  const std::vector<std::size_t> visits = best_visits();
  double most = 0;
  for (const Seat& seat : seats_) most = std::max(most, uncertainty(seat, visits));
  return most * std::sqrt(static_cast<double>(visits.size()));
}

double Sitting::need(double usual_unrest) const {
  const auto takes_long = [](const Seat& seat) { return seat.row().takes_long; };
  if (std::ranges::all_of(seats_, takes_long) ||
      interference_.size() >= pace_.most_repetitions + pace_.least_repetitions)
    return 0;
  const std::vector<std::size_t> visits = best_visits();
  const auto is_spoiled = [&](std::size_t visit) { return is_spoiling(interference_[visit]); };
  if (std::ranges::any_of(visits, is_spoiled)) return HUGE_VAL;
  if (visits.size() >= pace_.most_repetitions || std::ranges::none_of(seats_, &Seat::is_judged))
    return 0;
  return std::max(unrest(), usual_unrest) / std::sqrt(static_cast<double>(visits.size()));
}

}  // namespace assay::bench
