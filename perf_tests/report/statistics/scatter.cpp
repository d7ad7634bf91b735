#include "statistics/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "statistics/distributions.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

/// The variance to add, so that half of the differences on one side of `centre` lie within the
/// quartile of a normal distribution. It is infinite for a side with next to none of them.
double excess_on_side(const std::vector<Difference>& differences, double centre, double sign) {
  std::vector<double> excesses;
  for (const auto& [value, error, scale] : differences) {
    const double distance = sign * (value - centre) / normal_quartile;
    if (distance >= 0) excesses.push_back((distance * distance - error) / scale);
  }
  if (25 * excesses.size() < differences.size()) return std::numeric_limits<double>::infinity();
  return std::max(0.0, median(std::move(excesses)));
}

/// The excess of the differences that lie within three deviations of `centre`, by `excess`.
double refined(const std::vector<Difference>& differences, double centre, double excess) {
  constexpr double variance_within_three_deviations = 0.973;
  std::vector<double> excesses;
  for (const auto& [value, error, scale] : differences) {
    const double square = std::pow(value - centre, 2);
    if (square <= 9 * (error + scale * excess))
      excesses.push_back((square / variance_within_three_deviations - error) / scale);
  }
  return excesses.empty() ? excess : std::max(0.0, mean(excesses));
}

}  // namespace

double excess_of(const std::vector<Difference>& differences) {
  double least = std::numeric_limits<double>::infinity();
  for (const double centre : {median_of(differences, &Difference::value), 0.0}) {
    double excess =
        std::min(excess_on_side(differences, centre, -1), excess_on_side(differences, centre, 1));
    for (int turn = 0; turn < 3; ++turn) excess = refined(differences, centre, excess);
    least = std::min(least, excess);
  }
  return least;
}

}  // namespace assay::report
