#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace assay::report {

/// So that 95 against 100 is within a tolerance of 5%, however the division rounds.
inline constexpr double rounding_slack = 1e-9;

/// A row's rate, summarised over its repetitions.
struct Rate {
  double median = 0;
  /// Standard deviation over median, outliers left out; 0 for a single repetition.
  double spread = 0;
  std::size_t repetitions = 1;
  /// The share that it may lose from one run to the next, which repetitions can't show.
  double drift = 0;
};

/// The middle value, or the mean of the middle two. `values` must not be empty.
double median(std::vector<double> values);

Rate summarise(std::vector<double> repetitions);

/// The same from a file that holds only Google Benchmark's aggregates.
Rate summarise_aggregates(double middle, double mean, double deviation, std::size_t repetitions);

/// The drift that its launch gives a GPU's operation which takes `seconds` with launch and fence.
double launch_drift(double seconds);

/// `rate` over `reference`, less one.
double relative_change(const Rate& reference, const Rate& rate);

enum class Speed : std::uint8_t { same, faster, too_noisy, slower };

/// `tolerance` is a fraction.
Speed judge_speed(const Rate& reference, const Rate& rate, double tolerance);

}  // namespace assay::report
