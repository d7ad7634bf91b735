#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "statistics/variance.hpp"

namespace assay::report {

/// A series, as stretches that each have their own level, and one slope that they all share.
struct Course {
  struct Stretch {
    std::size_t begin;
    std::size_t end;
    /// The level that it would have at position 0.
    double intercept;
  };

  std::vector<Stretch> stretches;
  double slope = 0;

  [[nodiscard]] double at(const Stretch& stretch, std::size_t position) const {
    return stretch.intercept + slope * static_cast<double>(position);
  }
};

/// The noise of one value, from the differences between neighbours, which steps and creep hardly
/// touch. It has no degrees of freedom for a series of under five values.
Variance scatter_of(const std::vector<double>& series);

enum class Slope : std::uint8_t { none, allowed };

/// Finds the steps by seeded binary segmentation with the CUSUM statistic, in time n log n. Noise
/// alone gives a step or a slope with a chance of about `false_alarm_rate`. A single value that
/// stands out between two others makes no step. `series` must not be empty.
Course fit_course(std::vector<double> series, Variance noise, double false_alarm_rate, Slope slope);

}  // namespace assay::report
