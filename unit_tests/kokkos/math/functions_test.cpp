// Kokkos's mathematical functions, in a kernel, against the host's in long double.

#include "kokkos/math/closeness.hpp"

namespace assay::test::math {
namespace {

// The standard library has no rsqrt and no rcp, so their models are overloads for long double.
template <class T>
KOKKOS_FUNCTION T reciprocal_root(T x) {
  return Kokkos::rsqrt(x);
}
long double reciprocal_root(long double x) { return 1 / std::sqrt(x); }

template <class T>
KOKKOS_FUNCTION T reciprocal(T x) {
#if KOKKOS_VERSION >= 50100  // The first that has it.
  return Kokkos::rcp(x);
#else
  return 1 / x;
#endif
}
long double reciprocal(long double x) { return 1 / x; }

/// Standard libraries disagree on a hypot of three whose squares overflow.
template <class T>
KOKKOS_FUNCTION T tamed(T x) {
  return x > -1e15F && x < 1e15F ? x : 1;
}
long double tamed(long double x) { return std::abs(x) < 1e15F ? x : 1; }

// Each row has the name, the call in the namespace `in`, and the ulps allowed: 0 where IEEE 754
// fixes the result, and otherwise more than any vendor's library states.
// clang-format off
#define ASSAY_REAL_FUNCTIONS(ROW) \
  ROW(abs, in::abs(x), 0) ROW(fabs, in::fabs(x), 0) ROW(ceil, in::ceil(x), 0) \
  ROW(floor, in::floor(x), 0) ROW(trunc, in::trunc(x), 0) ROW(round, in::round(x), 0) \
  ROW(logb, in::logb(x), 0) ROW(copysign, in::copysign(x, y), 0) ROW(fmod, in::fmod(x, y), 0) \
  ROW(remainder, in::remainder(x, y), 0) ROW(fmin, in::fmin(x, y), 1) ROW(fmax, in::fmax(x, y), 1) \
  ROW(fdim, in::fdim(x, y), 1) ROW(fma, in::fma(x, y, x), 1) \
  ROW(is_nan, in::isnan(x), 0) ROW(is_inf, in::isinf(x), 0) ROW(is_finite, in::isfinite(x), 0) \
  ROW(sign_bit, in::signbit(x), 0) ROW(sqrt, in::sqrt(x), 4) ROW(cbrt, in::cbrt(x), 8) \
  ROW(hypot, in::hypot(x, y), 8) ROW(pow, in::pow(x, y), 24) ROW(exp, in::exp(x), 8) \
  ROW(exp2, in::exp2(x), 8) ROW(expm1, in::expm1(x), 8) ROW(log, in::log(x), 8) \
  ROW(log2, in::log2(x), 8) ROW(log10, in::log10(x), 8) ROW(log1p, in::log1p(x), 8) \
  ROW(sin, in::sin(x), 8) ROW(cos, in::cos(x), 8) ROW(tan, in::tan(x), 8) ROW(asin, in::asin(x), 8) \
  ROW(acos, in::acos(x), 8) ROW(atan, in::atan(x), 8) ROW(atan2, in::atan2(x, y), 8) \
  ROW(sinh, in::sinh(x), 8) ROW(cosh, in::cosh(x), 8) ROW(tanh, in::tanh(x), 8) \
  ROW(asinh, in::asinh(x), 8) ROW(acosh, in::acosh(x), 8) ROW(atanh, in::atanh(x), 8) \
  ROW(erf, in::erf(x), 24) ROW(erfc, in::erfc(x), 24) ROW(tgamma, in::tgamma(in::fabs(x)), 24) \
  ROW(lgamma, in::lgamma(in::fabs(x)), 24) ROW(rsqrt, reciprocal_root(x), 8) \
  ROW(rcp, reciprocal(x), 4) \
  ROW(hypot_of_three, in::hypot(tamed(x), tamed(y), decltype(x){2}), 8)
// clang-format on

enum class Real { ASSAY_REAL_FUNCTIONS(ASSAY_FUNCTION_NAME) };

#define ASSAY_REAL_CASE(name, expression, ulps) \
  case Real::name:                              \
    return expression;

template <class T>
struct InKokkos {
  Real function;

  KOKKOS_FUNCTION T operator()(T x, T y) const {
    namespace in = Kokkos;
    switch (function) { ASSAY_REAL_FUNCTIONS(ASSAY_REAL_CASE) }
    return 0;
  }
};

long double in_standard_library(Real function, long double x, long double y) {
  namespace in = std;
  switch (function) { ASSAY_REAL_FUNCTIONS(ASSAY_REAL_CASE) }
  return 0;
}

#define ASSAY_REAL_ULPS(name, expression, ulps) ulps,
constexpr int ulps_allowed[] = {ASSAY_REAL_FUNCTIONS(ASSAY_REAL_ULPS)};

template <class Exec, class T>
void check_function(Case& c) {
  const int chosen = c.choice("function", {ASSAY_REAL_FUNCTIONS(ASSAY_FUNCTION_TEXT)});
  const auto function = static_cast<Real>(chosen);
  std::vector<T> values = random_reals<T>(c, 12, static_cast<int>(c.one_of("exponents", {3, 40})));
  for (const T edge : edge_values<T>()) values.push_back(edge);
  values.insert(values.end(), {T{2.5}, T{-1.5}, T{-0.25}, std::numeric_limits<T>::quiet_NaN()});
  const auto [x, y] = all_pairs(values);
  const std::vector<T> actual = evaluate<Exec, T>(c, InKokkos<T>{function}, x, y);
  for (std::size_t i = 0; i < actual.size(); ++i) {
    const long double exact = in_standard_library(function, x[i], y[i]);
    // Beside its zeros, lgamma is accurate only in absolute terms.
    const long double scale = function == Real::lgamma ? std::max(std::abs(exact), 1.0L) : exact;
    if (is_close(actual[i], exact, ulps_allowed[chosen], scale)) continue;
    fail_on_value("the result for x = " + text_of(x[i]) + ", y = " + text_of(y[i]),
                  text_of(actual[i]), text_of(static_cast<T>(exact)));
  }
}

ASSAY_TEST_SUITE(KokkosMath, Backends);

ASSAY_PROPERTY(KokkosMath, FunctionsAreAccurate, 200) {
  with_type<double, float>(c, [&](auto zero) { check_function<Exec, decltype(zero)>(c); });
}

/// The functions whose result depends on the type, so that long double is no model for them.
template <class T>
struct OfTheType {
  int which;

  KOKKOS_FUNCTION T operator()(T x, T y) const {
    if (which == 0) return Kokkos::nextafter(x, y);
    if (which == 1) return Kokkos::min(x, y);
    if (which == 2) return Kokkos::max(x, y);
    if (which == 3) return Kokkos::minmax(x, y).first;
    if (which == 4) return Kokkos::minmax({y, T{1}, x}).second;
    return Kokkos::clamp(x, Kokkos::min(y, T{1}), Kokkos::max(y, T{1}));
  }

  [[nodiscard]] T model(T x, T y) const {
    const T by_function[] = {
        std::nextafter(x, y),   std::min(x, y),
        std::max(x, y),         std::min(x, y),
        std::max({x, y, T{1}}), std::clamp(x, std::min(y, T{1}), std::max(y, T{1}))};
    return by_function[which];
  }
};

ASSAY_PROPERTY(KokkosMath, OrdersAndStepsLikeTheStandardLibrary, 12) {
  with_type<double, float>(c, [&](auto zero) {
    using T = decltype(zero);
    const OfTheType<T> function{c.choice(
        "function", {"nextafter", "min", "max", "minmax_first", "minmax_of_list", "clamp"})};
    const auto [x, y] = all_pairs(edge_values<T>());
    std::vector<T> expected(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) expected[i] = function.model(x[i], y[i]);
    expect_equal("the results for all pairs of edge values", evaluate<Exec, T>(c, function, x, y),
                 expected);
  });
}

#if KOKKOS_VERSION >= 50200  // The first that is known to have it.
/// It is for hosts alone. Its aim may be too near for the type to tell it from the start.
ASSAY_PROPERTY(KokkosMath, StepsTowardALongDouble, 6) {
  with_type<double, float>(c, [&](auto zero) {
    using T = decltype(zero);
    const long double factor = 1 + c.one_of("nearness", {0, 1, -1}) * 0x1p-60L;
    const auto [from, to] = all_pairs(edge_values<T>());
    std::vector<T> results, expected;
    for (std::size_t i = 0; i < from.size(); ++i) {
      results.push_back(Kokkos::nexttoward(from[i], to[i] * factor));
      expected.push_back(std::nexttoward(from[i], to[i] * factor));
    }
    expect_equal("the results for all pairs of edge values", results, expected);
  });
}
#endif

struct ThroughHalf {
  bool is_bfloat;

  KOKKOS_FUNCTION float operator()(float x, float y) const {
    namespace half = Kokkos::Experimental;
    if (is_bfloat)
      return static_cast<float>(half::cast_to_bhalf(x) * half::cast_to_bhalf(y) -
                                half::cast_to_bhalf(x));
    return static_cast<float>(half::cast_to_half(x) * half::cast_to_half(y) -
                              half::cast_to_half(x));
  }
};

/// With whole numbers below 2^8, which both half types hold exactly.
ASSAY_PROPERTY(KokkosMath, HalfTypesAreExactOnSmallNumbers, 2) {
  const ThroughHalf function{c.word("type", {"half", "bhalf"}) == "bhalf"};
  const auto [x, y] = all_pairs(std::vector<float>{0, 1, -1, 2, 3, -7, 15, 0.5});
  std::vector<float> expected(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) expected[i] = x[i] * y[i] - x[i];
  expect_equal("x * y - x", evaluate<Exec, float>(c, function, x, y), expected);
}

}  // namespace
}  // namespace assay::test::math
