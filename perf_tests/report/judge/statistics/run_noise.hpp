#pragma once

#include <cstddef>
#include <vector>

#include "judge/row_rules.hpp"
#include "judge/statistics/variance.hpp"
#include "model/node.hpp"

namespace assay::report {

/// What the repetitions of one run say, once their outliers are set aside. The lists have an
/// element for each of the run's samples.
struct RunNoise {
  /// The mean logarithm of the row's rate.
  std::vector<double> levels;
  /// How many repetitions that mean rests on.
  std::vector<double> counts;
  /// Of one repetition, from that row alone.
  std::vector<Variance> variances;

  /// In the rows that are judged: the offsets that may be outliers, and the number of repetitions.
  std::vector<float> outliers;
  std::size_t repetitions = 0;
};

RunNoise measure_noise(const std::vector<Sample>& samples, const RowRules& rules);

}  // namespace assay::report
