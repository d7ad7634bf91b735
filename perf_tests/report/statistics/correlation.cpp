#include "statistics/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "statistics/summaries.hpp"
#include "statistics/variance.hpp"

namespace assay::report {
namespace {

// Centred and scaled to a length of 1, two series have their correlation as their dot product. So
// the squared length of the sum of all is their number, plus twice the correlation of each pair.
Correlation correlation_among(const std::vector<std::vector<double>>& series) {
  if (series.size() < 2) return {};
  std::vector<double> sum(std::ranges::min_element(series, {}, std::ranges::size)->size());
  if (sum.size() < 2) return {};
  const auto degrees = static_cast<double>(sum.size() - 1);
  double count = 0;
  for (std::vector<double> values : series) {
    values.resize(sum.size());
    const double centre = mean(values);
    const double deviation = standard_deviation(values);
    if (deviation * deviation < least_variance) continue;
    for (std::size_t i = 0; i < sum.size(); ++i)
      sum[i] += (values[i] - centre) / (deviation * std::sqrt(degrees));
    count += 1;
  }
  if (count < 2) return {};
  const double pairs = count * (count - 1) / 2;
  return {(std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0) - count) / 2 / pairs,
          pairs * degrees};
}

}  // namespace

// By Fisher's transformation.
double Correlation::less(double deviations) const {
  if (degrees == 0) return -1;
  return std::tanh(std::atanh(std::clamp(value, -1.0, 1.0)) - deviations / std::sqrt(degrees));
}

Correlation correlation_within(const std::vector<std::vector<std::vector<double>>>& groups) {
  double sum = 0;
  double degrees = 0;
  for (const auto& group : groups) {
    const Correlation correlation = correlation_among(group);
    sum += correlation.value * correlation.degrees;
    degrees += correlation.degrees;
  }
  return {degrees > 0 ? sum / degrees : 0, degrees};
}

}  // namespace assay::report
