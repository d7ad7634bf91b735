#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace assay::report {

/// How far apart a virtual machine's cores lay in a row's repetitions: the median and the variance
/// of the logarithms of their `handoff_ns`.
struct Placement {
  float median = 0;
  float variance = 0;
};

Placement placement_of(const std::vector<double>& log_handoffs);

/// A row's rate, summarised over its repetitions.
struct Rate {
  double median = 0;
  /// Standard deviation over median, outliers left out; 0 for a single repetition.
  double spread = 0;
  std::size_t repetitions = 1;
  /// The logarithm of each repetition over the median, in the order of taking. Empty if the file
  /// holds only aggregates.
  std::vector<float> offsets = {};
  /// The share of its time that other work may have taken, in the middle repetition.
  double interference = 0;
  /// The same in the eighth of its repetitions that met the most.
  double high_interference = 0;
  std::optional<Placement> placement = {};
};

Rate summarise(const std::vector<double>& repetitions);

/// The same from a file that holds only Google Benchmark's aggregates.
Rate summarise_aggregates(double middle, double mean, double deviation, std::size_t repetitions);

/// The rate of an operation whose repetitions took `seconds`.
Rate inverted(Rate seconds);

/// The logarithm of `over` divided by `under`, in each repetition that both have.
std::vector<double> paired_log_ratios(const Rate& over, const Rate& under);

/// `rate` over `reference`, less one.
double relative_change(double reference, double rate);

/// The logarithm, kept finite for a rate of 0.
double log_rate(double rate);

}  // namespace assay::report
