#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::bench {

/// How long and how often rows are timed. docs/method.md gives the reasons for the defaults.
struct Pace {
  double warm_up_seconds = 0;
  /// A turn lasts this long or, if `runs_in_a_turn` is not 0, for so many runs.
  double turn_seconds = 0.002;
  std::int64_t runs_in_a_turn = 0;
  /// A repetition is the middle one of so many turns, or of as many as fill their time.
  std::size_t turns = 3;
  /// A row gets more than the least only while its rate is uncertain.
  std::size_t least_repetitions = 3;
  std::size_t most_repetitions = 12;
  /// The time for those, as a share of what the least have taken.
  double spare_share = 0.4;
};

}  // namespace assay::bench
