#include "judge/statistics/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "judge/statistics/distributions.hpp"

namespace assay::report {
namespace {

/// A run of a few rows cannot show that outliers are rare, so they are presumed to be: as if this
/// many more repetitions had been seen, and none had strayed.
constexpr std::size_t presumed_steady_repetitions = 500;

/// An outlier is measured from its row's median, which noise and other outliers move. So one that
/// seems to have strayed this share of a distance may well have strayed all of it.
constexpr double comparable_share = 0.75;

}  // namespace

Outliers::Outliers(std::vector<float> offsets, std::size_t repetitions)
    : offsets_(std::move(offsets)), repetitions_(repetitions) {
  std::ranges::sort(offsets_);
}

double Outliers::chance_of(std::size_t strays, std::size_t repetitions, double distance,
                           Direction direction) const {
  const auto least = static_cast<float>(comparable_share * distance);
  const std::ptrdiff_t as_far = direction == Direction::down
                                    ? std::ranges::upper_bound(offsets_, -least) - offsets_.begin()
                                    : offsets_.end() - std::ranges::lower_bound(offsets_, least);
  const auto k = static_cast<double>(strays);
  const auto all = static_cast<double>(repetitions_ + repetitions + presumed_steady_repetitions);
  return std::exp(log_choose(static_cast<double>(repetitions), k) +
                  log_choose(static_cast<double>(as_far) + k, k) - log_choose(all, k));
}

}  // namespace assay::report
