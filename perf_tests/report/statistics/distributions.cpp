#include "statistics/distributions.hpp"

#include <cmath>

namespace assay::report {
namespace {

/// From here on, the asymptotic series of digamma and trigamma are good to eight digits.
constexpr double series_start = 6;

/// The regularised incomplete beta function, by its continued fraction and Lentz's method. It
/// converges quickly for x below (a + 1) / (a + b + 2).
double beta_fraction(double x, double a, double b) {
  double c = 1;
  double d = 1 / (1 - (a + b) * x / (a + 1));
  double fraction = d;
  const auto step = [&](double term) {
    d = 1 / (1 + term * d);
    c = 1 + term / c;
    fraction *= c * d;
    return c * d;
  };
  for (int i = 1; i <= 1000; ++i) {
    const double m = i;
    step(m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)));
    const double factor = step(-(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)));
    if (std::abs(factor - 1) < 1e-10) break;
  }
  return fraction / a * std::exp(a * std::log(x) + b * std::log1p(-x) - log_beta(a, b));
}

/// Where a falling function reaches `value`, between two positive bounds.
template <class Function>
double solve_falling(Function function, double value, double low, double high) {
  while (high > low * (1 + 1e-7)) {
    const double middle = std::sqrt(low * high);
    (function(middle) > value ? low : high) = middle;
  }
  return high;
}

}  // namespace

double student_tail(double t, double degrees) {
  if (t < 0) return 1 - student_tail(-t, degrees);
  const double x = degrees / (degrees + t * t);
  const double a = degrees / 2;
  if (x < (a + 1) / (a + 2.5)) return beta_fraction(x, a, 0.5) / 2;
  return (1 - beta_fraction(1 - x, 0.5, a)) / 2;
}

double student_quantile(double chance, double degrees) {
  return solve_falling([&](double t) { return student_tail(t, degrees); }, chance, 1e-6, 1e12);
}

double digamma(double x) {
  if (x < series_start) return digamma(x + 1) - 1 / x;
  const double r = 1 / (x * x);
  return std::log(x) - 0.5 / x - r * (1.0 / 12 - r * (1.0 / 120 - r / 252));
}

double trigamma(double x) {
  const double r = 1 / (x * x);
  if (x < series_start) return trigamma(x + 1) + r;
  return 1 / x + r / 2 + r / x * (1.0 / 6 - r * (1.0 / 30 - r / 42));
}

double inverse_trigamma(double value) { return solve_falling(trigamma, value, 1e-3, 1e6); }

double log_beta(double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); }

double log_choose(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

}  // namespace assay::report
