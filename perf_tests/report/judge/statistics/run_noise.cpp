#include "judge/statistics/run_noise.hpp"

#include <algorithm>
#include <cmath>

namespace assay::report {
namespace {

/// In standard deviations from its row's median: beyond the first, a repetition may be an outlier,
/// and is counted as one. Beyond the second it surely is, and is left out of the mean and variance.
constexpr double suspect_distance = 2;
constexpr double outlier_distance = 4;

/// The median absolute offset, scaled to estimate a standard deviation from a few values.
double own_deviation(const std::vector<float>& offsets) {
  // The offsets are sorted, so the nearer half is a window of them.
  const std::size_t half = offsets.size() / 2;
  float least = offsets.back() - offsets.front();
  for (std::size_t first = 0; first + half < offsets.size(); ++first) {
    least = std::min(least, std::max(-offsets[first], offsets[first + half]));
  }
  const auto count = static_cast<double>(offsets.size());
  return 1.4826 * least * count / (count - 0.8);
}

/// The deviation of the run's middle row. Two of three repetitions often agree by luck, so rows
/// that short are measured by their whole range.
double typical_deviation(const std::vector<Sample>& samples) {
  constexpr double range_of_three = 1.59;  // The median range of three standard normal values.
  std::vector<double> deviations;
  deviations.reserve(samples.size());
  for (const Sample& sample : samples) {
    const std::vector<float>& offsets = sample.rate.offsets;
    if (offsets.size() < 2) continue;
    deviations.push_back(offsets.size() > 3 ? own_deviation(offsets)
                                            : (offsets.back() - offsets.front()) / range_of_three);
  }
  return deviations.empty() ? 0 : median(std::move(deviations));
}

void add_aggregates(RunNoise& noise, const Rate& rate) {
  const auto count = static_cast<double>(rate.repetitions);
  noise.levels.push_back(log_rate(rate.median));
  noise.counts.push_back(std::max(1.0, count / median_inefficiency));
  noise.variances.push_back({rate.spread * rate.spread, count - 1});
}

void add_repetitions(RunNoise& noise, const Rate& rate, double typical, bool is_judged) {
  const double deviation = std::max(typical, own_deviation(rate.offsets));
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (const float offset : rate.offsets) {
    if (is_judged && std::abs(offset) > suspect_distance * deviation)
      noise.outliers.push_back(offset);
    if (std::abs(offset) > outlier_distance * deviation) continue;
    count += 1;
    sum += offset;
    squares += static_cast<double>(offset) * offset;
  }
  if (is_judged) noise.repetitions += rate.offsets.size();
  noise.levels.push_back(log_rate(rate.median) + sum / count);
  noise.counts.push_back(count);
  noise.variances.push_back({std::max(0.0, squares - sum * sum / count) / (count - 1), count - 1});
}

}  // namespace

RunNoise measure_noise(const std::vector<Sample>& samples, const RowRules& rules) {
  RunNoise noise;
  noise.levels.reserve(samples.size());
  noise.counts.reserve(samples.size());
  noise.variances.reserve(samples.size());
  const double typical = typical_deviation(samples);
  for (const Sample& sample : samples) {
    if (sample.rate.offsets.size() < 2) {
      add_aggregates(noise, sample.rate);
    } else {
      add_repetitions(noise, sample.rate, typical, rules[sample.row].is_judged);
    }
  }
  return noise;
}

}  // namespace assay::report
