#include "model/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay::report {
namespace {

// A spread without its outliers is about 0.7 of the true deviation, and a median scatters 1.2 times
// as far as a mean. This is therefore about six standard errors: a verdict covers hundreds of rows,
// each with a spread estimated from five values, and one false alarm fails it.
constexpr double noise_factor = 11;

// No spread excuses the loss of this share of a rate.
constexpr double largest_excusable_loss = 0.4;

// A launch and its fence take about 10 us, and up to 0.9 us more in one process than in the next.
constexpr double launch_drift_seconds = 1.5e-6;

// What takes less than this has waited for no kernel.
constexpr double shortest_launch_seconds = 3e-6;

double standard_deviation(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (count - 1));
}

double uncertainty(const Rate& rate) {
  return rate.spread / std::sqrt(static_cast<double>(rate.repetitions));
}

}  // namespace

double median(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  if (values.size() % 2 == 1) return *upper;
  return std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

Rate summarise(std::vector<double> repetitions) {
  Rate rate{median(repetitions), 0, repetitions.size()};
  if (rate.repetitions < 2 || rate.median <= 0) return rate;
  for (double& value : repetitions) value = value / rate.median - 1;
  std::ranges::sort(repetitions, {}, [](double offset) { return std::abs(offset); });
  const std::size_t outliers = (rate.repetitions + 2) / 5;
  repetitions.resize(rate.repetitions - outliers);
  rate.spread = standard_deviation(repetitions);
  return rate;
}

Rate summarise_aggregates(double middle, double mean, double deviation, std::size_t repetitions) {
  if (middle <= 0) return {middle, 0, repetitions};
  // One outlier at a distance d moves the mean d/n from the median and adds d*d/n to the variance,
  // so its part can be taken out without seeing it.
  const double outlier_variance = static_cast<double>(repetitions) * std::pow(mean - middle, 2);
  const double variance = std::max(0.0, deviation * deviation - outlier_variance);
  return {middle, std::sqrt(variance) / middle, repetitions};
}

double launch_drift(double seconds) {
  return seconds < shortest_launch_seconds ? 0 : launch_drift_seconds / seconds;
}

double relative_change(const Rate& reference, const Rate& rate) {
  return reference.median > 0 ? rate.median / reference.median - 1 : 0;
}

Speed judge_speed(const Rate& reference, const Rate& rate, double tolerance) {
  const double change = relative_change(reference, rate);
  if (std::abs(change) <= tolerance + rounding_slack) return Speed::same;
  const double noise = noise_factor * std::hypot(uncertainty(reference), uncertainty(rate));
  const bool beyond_noise = std::abs(std::log1p(change)) > noise && std::abs(change) > rate.drift;
  if (change > 0) return beyond_noise ? Speed::faster : Speed::same;
  const bool inexcusable = -change + rounding_slack >= largest_excusable_loss;
  return beyond_noise || inexcusable ? Speed::slower : Speed::too_noisy;
}

}  // namespace assay::report
