#pragma once

#include <algorithm>
#include <cmath>

#include "kokkos/support/property.hpp"

namespace assay::test::math {

/// Whether `actual` is within `ulps` units in the last place of `exact`, at the size of `scale`.
/// Infinities and NaNs must match, and with no ulps the sign of a zero too.
template <class T>
bool is_close(T actual, long double exact, int ulps, long double scale) {
  using Limits = std::numeric_limits<T>;
  const auto rounded = static_cast<T>(exact);
  if (ulps == 0 && actual == 0)
    return rounded == 0 && std::signbit(actual) == std::signbit(rounded);
  if (ulps == 0 || !std::isfinite(rounded)) return is_same_value(actual, rounded);
  // Within an ulp of the largest number, a result may round to infinity.
  return std::abs(std::clamp(actual, Limits::lowest(), Limits::max()) - exact) <=
         ulps * std::max<long double>(std::abs(scale) * Limits::epsilon(), Limits::denorm_min());
}

/// Numbers of both signs, between 2^-`exponents` and 2^`exponents`.
template <class T>
std::vector<T> random_reals(Case& c, int count, int exponents) {
  std::vector<T> values(count);
  for (T& value : values) {
    const double fraction = static_cast<double>(static_cast<Index>(c.random_bits())) / 0x1p63;
    value = static_cast<T>(
        std::ldexp(fraction, static_cast<int>(c.random_below(Index{2} * exponents) - exponents)));
  }
  return values;
}

/// Every pair of `values`, as two arrays.
template <class T>
std::pair<std::vector<T>, std::vector<T>> all_pairs(const std::vector<T>& values) {
  std::vector<T> first, second;
  for (const T& value : values) {
    first.insert(first.end(), values.size(), value);
    second.insert(second.end(), values.begin(), values.end());
  }
  return {first, second};
}

/// Runs `function(x[i], y[i])` for each i in a kernel.
template <class Result, class T, class Function>
struct Evaluate {
  Function function;
  const T *x, *y;
  Result* out;

  KOKKOS_FUNCTION void operator()(Index i) const { out[i] = function(x[i], y[i]); }
};

template <class Exec, class Result, class T, class Function>
std::vector<Result> evaluate(Case& c, const Function& function, const std::vector<T>& x,
                             const std::vector<T>& y) {
  const Array<T> first(c, x), second(c, y);
  const Array<Result> out(c, first.size(), Result());
  Kokkos::parallel_for(
      "assay::test::math", Range<Exec>(0, out.size()),
      Evaluate<Result, T, Function>{function, first.data(), second.data(), out.data()});
  return out.read();
}

}  // namespace assay::test::math

// For tables of functions, whose rows are ROW(name, expression, ...).
#define ASSAY_FUNCTION_NAME(name, ...) name,
#define ASSAY_FUNCTION_TEXT(name, ...) #name,
