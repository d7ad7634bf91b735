// Kokkos::complex, in a kernel, against std::complex<long double>. Kokkos says nothing of infinite
// parts, of which side of a branch cut a zero is on, or of accuracy in ulps, so none is tested.

#include <complex>

#include "kokkos/math/closeness.hpp"

namespace assay::test::math {
namespace {

// Those up to `conj` are tried at any magnitude, and the others at moderate ones.
// clang-format off
#define ASSAY_COMPLEX_FUNCTIONS(ROW) \
  ROW(add, x + y) ROW(subtract, x - y) ROW(multiply, x * y) ROW(divide, x / y) \
  ROW(add_to, z += y) ROW(subtract_from, z -= y) ROW(multiply_by, z *= y) ROW(divide_by, z /= y) \
  ROW(multiply_by_itself, z *= same) ROW(divide_by_itself, z /= same) \
  ROW(add_real, x + y.real()) ROW(subtract_from_real, y.real() - x) ROW(times_real, y.real() * x) \
  ROW(over_real, x / y.real()) ROW(real_over, y.real() / x) ROW(negate, -x) \
  ROW(equal, Z(x == y, x != y)) ROW(abs, Z(in::abs(x))) ROW(sqrt, in::sqrt(x)) ROW(log, in::log(x)) \
  ROW(conj, in::conj(x)) ROW(polar, in::polar(in::abs(x), y.real())) ROW(exp, in::exp(x)) \
  ROW(log10, in::log10(x)) ROW(pow, in::pow(x, y)) ROW(pow_real, in::pow(x, y.real())) \
  ROW(sin, in::sin(x)) ROW(cos, in::cos(x)) ROW(tan, in::tan(x)) ROW(sinh, in::sinh(x)) \
  ROW(cosh, in::cosh(x)) ROW(tanh, in::tanh(x)) ROW(asin, in::asin(x)) ROW(acos, in::acos(x)) \
  ROW(atan, in::atan(x)) ROW(asinh, in::asinh(x)) ROW(acosh, in::acosh(x)) ROW(atanh, in::atanh(x))
// clang-format on

enum class Complex { ASSAY_COMPLEX_FUNCTIONS(ASSAY_FUNCTION_NAME) };

#define ASSAY_COMPLEX_CASE(name, ...) \
  case Complex::name:                 \
    return __VA_ARGS__;
#define ASSAY_COMPLEX_BODY                                          \
  Z z = x;                                                          \
  const Z& same = z;                                                \
  switch (function) { ASSAY_COMPLEX_FUNCTIONS(ASSAY_COMPLEX_CASE) } \
  return z

template <class Z>
struct ComplexFunction {
  Complex function;

  KOKKOS_FUNCTION Z operator()(const Z& x, const Z& y) const {
    namespace in = Kokkos;
    ASSAY_COMPLEX_BODY;
  }
};

using Exact = std::complex<long double>;

Exact exact_result(Complex function, const Exact& x, const Exact& y) {
  namespace in = std;
  using Z = Exact;
  ASSAY_COMPLEX_BODY;
}

std::string complex_text(const Exact& z) {
  return std::string("(").append(number_text(z.real(), 9)) + ", " + number_text(z.imag(), 9) + ")";
}

template <class Exec, class T>
void check_complex(Case& c) {
  using Z = Kokkos::complex<T>;
  using Limits = std::numeric_limits<T>;
  const auto function =
      static_cast<Complex>(c.choice("function", {ASSAY_COMPLEX_FUNCTIONS(ASSAY_FUNCTION_TEXT)}));
  // The squares of the large and the small parts are beyond the type.
  const std::string_view size =
      function <= Complex::conj ? c.word("size", {"one", "large", "small"}) : "one";
  const T scale =
      std::ldexp(T{1}, size == "one" ? 0 : (size == "large" ? 3 : -3) * Limits::max_exponent / 4);
  std::vector<Z> values;
  const auto part = [&] {
    return scale * static_cast<T>((c.random_below(2) == 0 ? 1 : -1) *
                                  (0.2 + 0.0026 * static_cast<double>(c.random_below(1000))));
  };
  for (int i = 0; i < 12; ++i) {
    const T real = part(), imaginary = part();
    values.emplace_back(real, imaginary);
  }
  for (const Z& on_an_axis : {Z(2 * scale, 0), Z(0, -3 * scale), Z(-4 * scale, 0), Z(0, 0)}) {
    if (function <= Complex::pow_real) values.push_back(on_an_axis);
  }
  const auto [x, y] = all_pairs(values);
  const std::vector<Z> actual = evaluate<Exec, Z>(c, ComplexFunction<Z>{function}, x, y);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Exact first(x[i].real(), x[i].imag()), second(y[i].real(), y[i].imag());
    const Exact exact = exact_result(function, first, second),
                got(actual[i].real(), actual[i].imag());
    const long double magnitude = std::abs(exact);
    const bool is_power = function == Complex::pow || function == Complex::pow_real;
    if (!(magnitude < Limits::max()) || (is_power && first == Exact(0))) continue;
    const long double at_least = function == Complex::log || function > Complex::conj ? 1 : 0;
    if (std::abs(got - exact) <=
        200 * Limits::epsilon() * std::max(magnitude, at_least) + Limits::min())
      continue;
    fail_on_value("the result for x = " + complex_text(first) + ", y = " + complex_text(second),
                  complex_text(got), complex_text(exact));
  }
}

ASSAY_TEST_SUITE(KokkosMathComplex, Backends);

ASSAY_PROPERTY(KokkosMathComplex, AgreesWithTheStandardLibrary, 170) {
  with_type<double, float>(c, [&](auto zero) { check_complex<Exec, decltype(zero)>(c); });
}

}  // namespace
}  // namespace assay::test::math
