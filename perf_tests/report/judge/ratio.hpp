#pragma once

#include <cmath>
#include <optional>

#include "judge/thresholds.hpp"
#include "model/results.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {

/// The rate of one row over another's in the same run, unless their noise can't support it.
inline std::optional<double> supported_ratio(const Row& over, const Row& under) {
  if (under.rate.median <= 0) return std::nullopt;
  const std::vector<double> ratios = paired_log_ratios(over.rate, under.rate);
  const double error =
      ratios.empty() ? over.rate.spread + under.rate.spread
                     : standard_deviation(ratios) / std::sqrt(static_cast<double>(ratios.size()));
  if (error + std::max(over.rate.interference, under.rate.interference) > widest_error_of_a_ratio)
    return std::nullopt;
  return over.rate.median / under.rate.median;
}

}  // namespace assay::report
