#include "statistics/summaries.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "statistics/distributions.hpp"

namespace assay::report {

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  if (values.size() % 2 == 1) return *upper;
  return std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

double standard_deviation(const std::vector<double>& values) {
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / std::max(1.0, static_cast<double>(values.size()) - 1));
}

double robust_deviation(std::vector<double> values) {
  const double middle = median(values);
  for (double& value : values) value = std::abs(value - middle);
  return median(std::move(values)) / normal_quartile;
}

std::vector<double> without_farthest(std::vector<double> values, std::size_t count) {
  const double middle = median(values);
  std::ranges::sort(values, {}, [&](double value) { return std::abs(value - middle); });
  values.resize(values.size() - count);
  return values;
}

double margin_of_error(const std::vector<double>& values) {
  const std::vector<double> kept = without_farthest(values, values.size() / 7);
  const auto count = static_cast<double>(kept.size());
  if (count < 2) return 0;
  static std::map<double, double> quantiles;  // Each takes a search.
  if (!quantiles.contains(count)) quantiles[count] = student_quantile(0.025, count - 1);
  return quantiles[count] * standard_deviation(kept) / std::sqrt(count);
}

}  // namespace assay::report
