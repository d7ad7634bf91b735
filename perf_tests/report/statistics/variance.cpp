#include "statistics/variance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "statistics/distributions.hpp"

namespace assay::report {
namespace {

/// How far the logarithm of an estimated variance lies above that of the true one, on average.
double log_bias(double degrees) { return digamma(degrees / 2) - std::log(degrees / 2); }

}  // namespace

// By the moments of the variances' logarithms.
Variance fit_prior(const std::vector<Variance>& variances) {
  double rows = 0;
  double degrees = 0;
  double sum = 0;
  double squares = 0;
  double scatter_by_chance = 0;
  for (const Variance& variance : variances) {
    if (variance.degrees == 0) continue;
    const double unbiased =
        std::log(std::max(variance.value, least_variance)) - log_bias(variance.degrees);
    rows += 1;
    degrees += variance.degrees;
    sum += unbiased;
    squares += unbiased * unbiased;
    scatter_by_chance += trigamma(variance.degrees / 2);
  }
  if (rows < least_variances_to_pool) return {};
  const double true_scatter = (squares - sum * sum / rows) / (rows - 1) - scatter_by_chance / rows;
  // A row cannot borrow more than the others know, and a mean of logarithms uses half of that.
  const double prior_degrees =
      std::min(2 * inverse_trigamma(true_scatter), degrees * (rows - 1) / rows / 2);
  return {std::exp(sum / rows + log_bias(prior_degrees)), prior_degrees};
}

Variance operator+(const Variance& a, const Variance& b) {
  if (a.value == 0 || a.degrees == 0) return b;
  if (b.value == 0 || b.degrees == 0) return a;
  const double sum = a.value + b.value;
  return {sum, sum * sum / (a.value * a.value / a.degrees + b.value * b.value / b.degrees)};
}

Variance Variance::widened(const Variance& presumed) const {
  return {value + presumed.value, std::min(degrees, (*this + presumed).degrees)};
}

double chance_of_exceeding(double difference, const Variance& noise, Tails tails) {
  const double t = difference / std::sqrt(std::max(noise.value, least_variance));
  if (tails == Tails::normal || noise.degrees == 0) return std::erfc(t / std::numbers::sqrt2) / 2;
  return student_tail(t, std::min(noise.degrees, known));
}

void moderate(std::vector<Variance>& variances) {
  const Variance prior = fit_prior(variances);
  if (prior.degrees == 0) return;
  for (Variance& own : variances) {
    const double degrees = prior.degrees + own.degrees;
    own = {(prior.value * prior.degrees + own.value * own.degrees) / degrees, degrees};
  }
}

}  // namespace assay::report
