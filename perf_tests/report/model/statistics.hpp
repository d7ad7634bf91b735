#pragma once

#include <cstddef>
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
  /// The logarithm of each repetition over the median, in ascending order. Empty if the file holds
  /// only aggregates.
  std::vector<float> offsets = {};
  /// What waiting for a thread that has lost its core may add to one operation, over the
  /// operation's median time. It counts only between disturbed runs.
  double stall = 0;
};

/// The middle value, or the mean of the middle two. `values` must not be empty.
double median(std::vector<double> values);

/// The standard deviation that normal `values` would have, from their median absolute deviation.
double robust_deviation(std::vector<double> values);

Rate summarise(std::vector<double> repetitions);

/// The same from a file that holds only Google Benchmark's aggregates.
Rate summarise_aggregates(double middle, double mean, double deviation, std::size_t repetitions);

/// The rate of an operation whose repetitions took `seconds`.
Rate inverted(Rate seconds);

/// The drift that its launch gives a GPU's operation which takes `seconds` with launch and fence.
double launch_drift(double seconds);

/// The stall of an operation that several host threads finish in `seconds`.
double thread_stall(double seconds);

/// `rate` over `reference`, less one.
double relative_change(double reference, double rate);

/// The logarithm, kept finite for a rate of 0.
double log_rate(double rate);

}  // namespace assay::report
