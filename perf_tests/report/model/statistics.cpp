#include "model/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace assay::report {
namespace {

// A launch and its fence take about 10 us, and up to 1.7 us more in one healthy server than in
// another.
constexpr double launch_drift_seconds = 2.5e-6;

// What takes less than this has waited for no kernel.
constexpr double shortest_launch_seconds = 3e-6;

// About how long Linux lets one task, such as another guest's core, run before the next.
constexpr double time_slice_seconds = 3e-3;

double standard_deviation(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (count - 1));
}

}  // namespace

double median(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  if (values.size() % 2 == 1) return *upper;
  return std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

double robust_deviation(std::vector<double> values) {
  const double middle = median(values);
  for (double& value : values) value = std::abs(value - middle);
  return 1.4826 * median(std::move(values));
}

Rate summarise(std::vector<double> repetitions) {
  Rate rate{median(repetitions), 0, repetitions.size()};
  if (rate.repetitions < 2 || rate.median <= 0) return rate;
  rate.offsets.reserve(rate.repetitions);
  for (double& value : repetitions) {
    rate.offsets.push_back(static_cast<float>(log_rate(value / rate.median)));
    value = value / rate.median - 1;
  }
  std::ranges::sort(rate.offsets);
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

Rate inverted(Rate seconds) {
  seconds.median = 1 / seconds.median;
  for (float& offset : seconds.offsets) offset = -offset;
  std::ranges::reverse(seconds.offsets);
  return seconds;
}

double launch_drift(double seconds) {
  return seconds < shortest_launch_seconds ? 0 : launch_drift_seconds / seconds;
}

double thread_stall(double seconds) { return seconds > 0 ? time_slice_seconds / seconds : 0; }

double relative_change(double reference, double rate) {
  return reference > 0 ? rate / reference - 1 : 0;
}

double log_rate(double rate) { return std::log(std::clamp(rate, 1e-30, 1e30)); }

}  // namespace assay::report
