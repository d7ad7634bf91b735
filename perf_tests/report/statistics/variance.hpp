#pragma once

#include <cstdint>
#include <vector>

namespace assay::report {

/// The variance of a rate's logarithm, and how well it is known.
struct Variance {
  double value = 0;
  /// Its degrees of freedom; 0 if nothing is known.
  double degrees = 0;

  /// With a part that is only presumed. That is no knowledge, so the tails get no lighter.
  [[nodiscard]] Variance widened(const Variance& presumed) const;
};

/// The degrees of freedom of a variance that is not estimated.
inline constexpr double known = 1e4;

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

/// A variance that is poorly known gives heavy tails, those of Student's distribution.
enum class Tails : std::uint8_t { heavy, normal };

/// The chance that `noise` alone gives more than `difference`.
double chance_of_exceeding(double difference, const Variance& noise, Tails tails);

inline constexpr std::size_t least_variances_to_pool = 3;

/// What the variances have in common: the prior of Smyth's empirical Bayes method ("Linear models
/// and empirical Bayes methods", 2004). It has no degrees if there are too few to tell.
Variance fit_prior(const std::vector<Variance>& variances);

/// Replaces each variance by its posterior. Those that are alike then share their degrees of
/// freedom, and those that differ widely keep their own.
void moderate(std::vector<Variance>& variances);

}  // namespace assay::report
