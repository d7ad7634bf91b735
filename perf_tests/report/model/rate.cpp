#include "model/rate.hpp"

#include <algorithm>
#include <cmath>

#include <utility>
#include "statistics/summaries.hpp"

namespace assay::report {

Placement placement_of(const std::vector<double>& log_handoffs) {
  return {static_cast<float>(median(log_handoffs)),
          static_cast<float>(std::pow(standard_deviation(log_handoffs), 2))};
}

Rate summarise(const std::vector<double>& repetitions) {
  Rate rate{median(repetitions), 0, repetitions.size()};
  if (rate.median <= 0) return rate;
  rate.offsets.reserve(rate.repetitions);
  for (const double value : repetitions)
    rate.offsets.push_back(static_cast<float>(log_rate(value / rate.median)));
  rate.spread =
      standard_deviation(without_farthest(repetitions, (rate.repetitions + 2) / 5)) / rate.median;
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
  return seconds;
}

std::vector<double> paired_log_ratios(const Rate& over, const Rate& under) {
  std::vector<double> ratios(std::min(over.offsets.size(), under.offsets.size()),
                             log_rate(over.median) - log_rate(under.median));
  for (std::size_t i = 0; i < ratios.size(); ++i) ratios[i] += over.offsets[i] - under.offsets[i];
  return ratios;
}

double relative_change(double reference, double rate) {
  return reference > 0 ? rate / reference - 1 : 0;
}

double log_rate(double rate) { return std::log(std::clamp(rate, 1e-30, 1e30)); }

}  // namespace assay::report
