// The functions of <cmath> on SIMD types, against the host's in long double.

#include "kokkos/math/simd.hpp"

namespace assay::test::math {
namespace {

// Each row has the name, and the call in the namespace `in`. x and y lie between 0 and 1.
// clang-format off
#define ASSAY_SIMD_FUNCTIONS(ROW) \
  ROW(exp, in::exp(x)) ROW(exp2, in::exp2(x)) ROW(log, in::log(x)) ROW(log10, in::log10(x)) \
  ROW(cbrt, in::cbrt(x)) ROW(sin, in::sin(x)) ROW(cos, in::cos(x)) ROW(tan, in::tan(x)) \
  ROW(asin, in::asin(x)) ROW(acos, in::acos(x)) ROW(atan, in::atan(x)) ROW(sinh, in::sinh(x)) \
  ROW(cosh, in::cosh(x)) ROW(tanh, in::tanh(x)) ROW(asinh, in::asinh(x)) \
  ROW(acosh, in::acosh(x + decltype(x)(2))) ROW(atanh, in::atanh(x)) ROW(erf, in::erf(x)) \
  ROW(erfc, in::erfc(x)) ROW(tgamma, in::tgamma(x)) ROW(lgamma, in::lgamma(x)) \
  ROW(pow, in::pow(x, y)) ROW(hypot, in::hypot(x, y)) ROW(hypot_of_three, in::hypot(x, y, y)) \
  ROW(atan2, in::atan2(x, y))
// clang-format on

enum class OfLanes { ASSAY_SIMD_FUNCTIONS(ASSAY_FUNCTION_NAME) };

#define ASSAY_SIMD_CASE(name, expression) \
  case OfLanes::name:                     \
    return expression;

template <class V>
V of_vectors(OfLanes function, V x, V y) {
  namespace in = Kokkos;
  switch (function) { ASSAY_SIMD_FUNCTIONS(ASSAY_SIMD_CASE) }
  return x;
}

long double of_one_lane(OfLanes function, long double x, long double y) {
  namespace in = std;
  switch (function) { ASSAY_SIMD_FUNCTIONS(ASSAY_SIMD_CASE) }
  return x;
}

template <class T>
void check_simd_function(Case& c) {
  const auto function =
      static_cast<OfLanes>(c.choice("function", {ASSAY_SIMD_FUNCTIONS(ASSAY_FUNCTION_TEXT)}));
  std::vector<T> x = random_values<T>(c, Simd<T>::size(), 1, 1023),
                 y = random_values<T>(c, Simd<T>::size(), 1, 1023);
  for (T& value : x) value /= 1024;
  for (T& value : y) value /= 1024;
  const std::vector<T> actual = lanes_of(of_vectors(function, vector_of<T>(x), vector_of<T>(y)));
  for (std::size_t lane = 0; lane < x.size(); ++lane) {
    const long double exact = of_one_lane(function, x[lane], y[lane]);
    if (is_close(actual[lane], exact, 24, std::max(std::abs(exact), 1.0L))) continue;
    fail_on_value("the lane with x = " + text_of(x[lane]) + ", y = " + text_of(y[lane]),
                  text_of(actual[lane]), text_of(static_cast<T>(exact)));
  }
}

ASSAY_TEST_SUITE(KokkosMathSimdFunctions, Backends);

ASSAY_PROPERTY(KokkosMathSimdFunctions, AreAccurateInEachLane, 50) {
  with_type<double, float>(c, [&](auto zero) { check_simd_function<decltype(zero)>(c); });
}

}  // namespace
}  // namespace assay::test::math
