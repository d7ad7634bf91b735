#include "statistics/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "statistics/distributions.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

constexpr double heaviest_tail_degrees = 4;

/// The variance to add, so that half of the differences on one side of `centre` lie within the
/// quartile of a normal distribution. It is infinite for a side with under a fifth of them.
double excess_on_side(const std::vector<Difference>& differences, double centre, double sign) {
  std::vector<double> excesses;
  for (const auto& [value, error, scale] : differences) {
    const double distance = sign * (value - centre) / normal_quartile;
    if (distance >= 0) excesses.push_back((distance * distance - error) / scale);
  }
  if (5 * excesses.size() < differences.size()) return std::numeric_limits<double>::infinity();
  return std::max(0.0, median(std::move(excesses)));
}

/// The degrees of the Student's distribution that the gains fit best, from its likelihood.
double degrees_of_gains(const std::vector<Difference>& differences, double centre, double excess) {
  std::vector<double> squares;
  for (const auto& [value, error, scale] : differences) {
    if (value > centre) squares.push_back(std::pow(value - centre, 2) / (error + scale * excess));
  }
  const double most =
      std::max(heaviest_tail_degrees, robust_efficiency * static_cast<double>(squares.size()));
  std::pair best(-std::numeric_limits<double>::infinity(), most);
  for (int step = 0; step <= 8; ++step) {
    const double degrees =
        heaviest_tail_degrees * std::pow(most / heaviest_tail_degrees, step / 8.0);
    double fit =
        -static_cast<double>(squares.size()) * (log_beta(degrees / 2, 0.5) + std::log(degrees) / 2);
    for (const double square : squares) fit -= (degrees + 1) / 2 * std::log1p(square / degrees);
    best = std::max(best, std::pair(fit, degrees));
  }
  return best.second;
}

}  // namespace

Variance excess_of(const std::vector<Difference>& differences) {
  const double middle = median_of(differences, &Difference::value);
  std::pair least(std::numeric_limits<double>::infinity(), 0.0);
  for (const double centre : {middle, 0.0}) {
    for (const double sign : {-1.0, 1.0})
      least = std::min(least, std::pair(excess_on_side(differences, centre, sign), centre));
  }
  const auto [excess, centre] = least;
  return excess > 0 ? Variance{excess, degrees_of_gains(differences, centre, excess)} : Variance();
}

}  // namespace assay::report
