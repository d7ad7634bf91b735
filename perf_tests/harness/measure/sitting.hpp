#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "harness/measure/pace.hpp"
#include "harness/measure/stage.hpp"

namespace assay::bench {

/// One row on one stage.
struct Seat {
  Stage* stage;
  std::size_t position;
  /// Seats with the same number run on the same arrays, or on their like on another stage.
  std::size_t arrays = 0;
  std::optional<std::string> fault = {};
  /// The turn that stands for each visit.
  std::vector<Turn> visits = {};

  [[nodiscard]] const Row& row() const { return stage->rows()[position]; }
  [[nodiscard]] bool is_judged() const { return !fault && !row().traits.measures_neighbours; }
};

/// The rows of one operation, which are timed in turns. Each visit gives them one repetition each,
/// so that those of any two pair up.
class Sitting {
 public:
  /// The sittings of the stages' rows, in the order of their first rows.
  static std::vector<Sitting> all_of(const std::vector<Stage*>& stages, const Pace& pace);

  void visit();

  /// Above 1, it needs another visit: the margin of error of its most uncertain row, over the one
  /// that is wanted. It is infinite if other work has spoiled too many visits.
  /// It is taken to have at least the `usual_unrest`, since a few visits may all meet one state of
  /// the machine.
  [[nodiscard]] double need(double usual_unrest) const;

  /// The need that its rows' scatter would give a single visit.
  [[nodiscard]] double unrest() const;

  [[nodiscard]] const std::vector<Seat>& seats() const { return seats_; }
  [[nodiscard]] double seconds_of_a_visit() const { return last_visit_.count(); }

 private:
  explicit Sitting(const Pace& pace) : pace_(pace) {}

  void seat(Stage& stage, std::size_t position);
  void take_turns(std::vector<Seat*> seats);
  [[nodiscard]] std::vector<std::size_t> best_visits() const;
  [[nodiscard]] double uncertainty(const Seat& seat, const std::vector<std::size_t>& visits) const;

  Pace pace_;
  std::vector<Seat> seats_;
  /// For each visit, the most that any of its rows met.
  std::vector<double> interference_;
  std::chrono::duration<double> last_visit_{};
};

}  // namespace assay::bench
