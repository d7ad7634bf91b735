#pragma once

#include <vector>

namespace assay::report {

/// The variance of a rate's logarithm, and how well it is known.
struct Variance {
  double value = 0;
  /// Its degrees of freedom; 0 if nothing is known.
  double degrees = 0;
};

/// No clock resolves a smaller deviation than 0.01%.
inline constexpr double least_variance = 1e-8;

/// A median of normal values has this many times the variance of their mean.
inline constexpr double median_inefficiency = 1.571;

/// A median absolute deviation is as certain as a variance from this share of the values.
inline constexpr double robust_efficiency = 0.37;

/// The variance of a sum of independent terms, with Welch and Satterthwaite's degrees of freedom.
Variance operator+(const Variance& a, const Variance& b);

/// The variance of the mean of `count` values.
inline Variance operator/(const Variance& a, double count) { return {a.value / count, a.degrees}; }

/// Whether noise gives a difference as large as this with less than `chance`, in a one-sided
/// t-test. Where nothing is known of the noise, every positive difference counts.
bool is_significant(double difference, const Variance& noise, double chance);

/// Pools noise across rows, by Smyth's empirical Bayes method: it fits a prior to all the
/// variances, and replaces each by its posterior. Rows that are alike share their degrees of
/// freedom, and rows that differ widely keep their own.
void moderate(std::vector<Variance>& variances);

}  // namespace assay::report
