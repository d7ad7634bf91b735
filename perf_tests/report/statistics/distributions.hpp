#pragma once

namespace assay::report {

/// Half of a normal distribution lies within this many deviations of its mean.
inline constexpr double normal_quartile = 0.6745;

/// The chance that Student's t with so many degrees of freedom is above `t`.
double student_tail(double t, double degrees);

/// The t whose tail is `chance`, which must be below one half.
double student_quantile(double chance, double degrees);

/// The first and second derivatives of the logarithm of the gamma function, for x above 0.
double digamma(double x);
double trigamma(double x);

/// The x whose trigamma is `value`, kept between 0.001 and a million.
double inverse_trigamma(double value);

/// The logarithm of the beta function.
double log_beta(double a, double b);

/// The logarithm of the number of ways to choose k of n.
double log_choose(double n, double k);

}  // namespace assay::report
