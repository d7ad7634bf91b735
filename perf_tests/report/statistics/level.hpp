#pragma once

// The level of a series of repetitions, all of which are logarithms. Most repetitions scatter
// normally about it. Some stray, by an exponential distance. No rule says which: each way to split
// the sorted repetitions into steady ones and strays is weighted by its posterior probability, as
// in Box and Tiao, "A Bayesian approach to some outlier problems" (1968).

#include <cstddef>
#include <vector>

#include "statistics/variance.hpp"

namespace assay::report {

struct Level {
  /// The level if one split is the true one.
  struct Candidate {
    double weight;
    double value;
    Variance error;
    /// Of one steady repetition.
    Variance noise;
  };

  std::vector<Candidate> candidates;
  /// Over all candidates.
  double value = 0;
  Variance error;
  /// Of one steady repetition, and how many repetitions there are.
  Variance noise;
  double count = 1;

  /// A level that is known only by its summary.
  static Level of(double value, const Variance& noise, double count);

  /// The chance that the level is `mark` or more, if `mark` is the level of a like series, with
  /// `mark_error`, and the two may differ by noise `between` them, and by a `presumed` variance.
  [[nodiscard]] double chance_of_reaching(double mark, const Variance& mark_error,
                                          const Variance& between, Tails tails,
                                          const Variance& presumed = {}) const;

  /// The chance that a steady repetition of a like series lies `depth` or more below the level.
  [[nodiscard]] double chance_of_a_repetition_down(double depth, const Variance& between) const;
};

/// With a larger share of strays, they would be the steady ones.
inline constexpr double most_strays = 0.5;

/// What is expected of repetitions before they are seen.
struct RepetitionPrior {
  Variance noise;
  /// The share that stray, and the share of those that stray down.
  double stray_share;
  double down_share;
  /// The mean distance of a stray.
  double stray_distance;
  /// How many steady repetitions `stray_share` is worth.
  double weight;

  /// The chance that `strays` or more of `count` repetitions stray, each by `distance` or more.
  /// Some rows are more prone to it than others, so the distribution is beta-binomial.
  [[nodiscard]] double chance_of(std::size_t strays, std::size_t count, double distance) const;
};

/// The levels of many series. They borrow their noise and their share of strays from each other,
/// and `prior` becomes what they have in common. An empty series has no candidates.
std::vector<Level> levels_of(std::vector<std::vector<double>> series, RepetitionPrior& prior);

}  // namespace assay::report
