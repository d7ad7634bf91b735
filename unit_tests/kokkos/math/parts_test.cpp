// The functions that take a number apart, round it or classify it, and the constants and traits of
// each type. Their results are exact, so the standard library's are the model.

#include <numbers>

#include "kokkos/math/closeness.hpp"

namespace assay::test::math {
namespace {

// Each row has the name, and the call in the namespace `in`. `small` is x where every integer type
// holds that, and `power` a small integer. Calls may write to `whole` and `part`.
// clang-format off
#ifdef KOKKOS_ENABLE_SYCL  // The documentation says that it lacks these.
#define ASSAY_ROUNDING_FUNCTIONS(ROW)
#elif KOKKOS_VERSION >= 50100
#define ASSAY_ROUNDING_FUNCTIONS(ROW) \
  ROW(nearbyint, in::nearbyint(x)) ROW(lround, in::lround(small)) ROW(llround, in::llround(small)) \
  ROW(lrint, in::lrint(small)) ROW(llrint, in::llrint(small))
#else
#define ASSAY_ROUNDING_FUNCTIONS(ROW) ROW(nearbyint, in::nearbyint(x))
#endif

#if KOKKOS_VERSION >= 50100  // The first that has them.
#define ASSAY_NEWER_FUNCTIONS(ROW) \
  ROW(rint, in::rint(x)) ROW(remquo, in::remquo(x, y, &whole)) \
  ROW(remquo_quotient, (in::remquo(small, T{3}, &whole), whole % 8)) \
  ROW(frexp, in::frexp(x, &whole)) ROW(frexp_exponent, (in::frexp(small, &whole), whole)) \
  ROW(modf, in::modf(x, &part)) ROW(modf_whole, (in::modf(x, &part), part)) \
  ROW(ldexp, in::ldexp(x, power)) ROW(scalbn, in::scalbn(x, power)) \
  ROW(scalbln, in::scalbln(x, long{power})) ROW(ilogb, in::ilogb(small == 0 ? T{1} : small)) \
  ROW(fp_classify, in::fpclassify(x)) ROW(is_normal, in::isnormal(x)) \
  ROW(is_greater, in::isgreater(x, y)) ROW(is_greater_equal, in::isgreaterequal(x, y)) \
  ROW(is_less, in::isless(x, y)) ROW(is_less_equal, in::islessequal(x, y)) \
  ROW(is_less_greater, in::islessgreater(x, y)) ROW(is_unordered, in::isunordered(x, y))
#else
#define ASSAY_NEWER_FUNCTIONS(ROW)
#endif

#define ASSAY_EXACT_FUNCTIONS(ROW) \
  ROW(nan, in::nan("")) ROW(floor_of_an_integer, in::floor(power) / 2) \
  ROW(fmod_of_mixed_types, in::fmod(x, 3)) \
  ROW(abs_of_an_integer, static_cast<int>(in::abs(power) / 2 * 2)) \
  ASSAY_ROUNDING_FUNCTIONS(ROW) ASSAY_NEWER_FUNCTIONS(ROW)
// clang-format on

enum class Part { ASSAY_EXACT_FUNCTIONS(ASSAY_FUNCTION_NAME) };

#define ASSAY_EXACT_CASE(name, expression) \
  case Part::name:                         \
    return static_cast<double>(expression);
#define ASSAY_CALL_THE_EXACT_FUNCTION                                \
  [[maybe_unused]] const T small = x > -1e9 && x < 1e9 ? x : T{2.5}; \
  const int power = y > -200 && y < 200 ? static_cast<int>(y) : -5;  \
  [[maybe_unused]] int whole = 0;                                    \
  [[maybe_unused]] T part = 0;                                       \
  switch (function) { ASSAY_EXACT_FUNCTIONS(ASSAY_EXACT_CASE) }      \
  return 0

template <class T>
struct PartFunction {
  Part function;

  KOKKOS_FUNCTION double operator()(T x, T y) const {
    namespace in = Kokkos;
    ASSAY_CALL_THE_EXACT_FUNCTION;
  }

  [[nodiscard]] double model(T x, T y) const {
    namespace in = std;
    ASSAY_CALL_THE_EXACT_FUNCTION;
  }
};

ASSAY_TEST_SUITE(KokkosMathParts, Backends);

ASSAY_PROPERTY(KokkosMathParts, AreTheStandardLibrarys, 60) {
  with_type<double, float>(c, [&](auto zero) {
    using T = decltype(zero);
    const PartFunction<T> function{
        static_cast<Part>(c.choice("function", {ASSAY_EXACT_FUNCTIONS(ASSAY_FUNCTION_TEXT)}))};
    std::vector<T> values = random_reals<T>(c, 8, 8);
    for (const T edge : edge_values<T>()) values.push_back(edge);
    values.insert(values.end(), {T{2.5}, T{-1.5}, std::numeric_limits<T>::quiet_NaN()});
    const auto [x, y] = all_pairs(values);
    const std::vector<double> actual = evaluate<Exec, double>(c, function, x, y);
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (is_same_value(actual[i], function.model(x[i], y[i]))) continue;
      fail_on_value("the result for x = " + text_of(x[i]) + ", y = " + text_of(y[i]),
                    text_of(actual[i]), text_of(function.model(x[i], y[i])));
    }
  });
}

#if KOKKOS_VERSION >= 50200
namespace traits = Kokkos;
#else
namespace traits = Kokkos::Experimental;
#endif

// Each row has Kokkos's name and the standard library's.
// clang-format off
#define ASSAY_TRAITS(ROW) \
  ROW(infinity, infinity()) ROW(finite_min, lowest()) ROW(finite_max, max()) ROW(epsilon, epsilon()) \
  ROW(round_error, round_error()) ROW(norm_min, min()) ROW(denorm_min, denorm_min()) \
  ROW(quiet_NaN, quiet_NaN()) ROW(signaling_NaN, signaling_NaN()) ROW(digits, digits) \
  ROW(digits10, digits10) ROW(max_digits10, max_digits10) ROW(radix, radix) \
  ROW(min_exponent, min_exponent) ROW(min_exponent10, min_exponent10) \
  ROW(max_exponent, max_exponent) ROW(max_exponent10, max_exponent10)
#define ASSAY_CONSTANTS(ROW) \
  ROW(e) ROW(log2e) ROW(log10e) ROW(pi) ROW(inv_pi) ROW(inv_sqrtpi) ROW(ln2) ROW(ln10) ROW(sqrt2) \
  ROW(sqrt3) ROW(inv_sqrt3) ROW(egamma) ROW(phi)
// clang-format on

#define ASSAY_KOKKOS_TRAIT(name, standard) *out++ = traits::name##_v<T>;
#define ASSAY_KOKKOS_CONSTANT(name) *out++ = Kokkos::numbers::name##_v<T>;
#define ASSAY_STANDARD_TRAIT(name, standard) static_cast<T>(std::numeric_limits<T>::standard),
#define ASSAY_STANDARD_CONSTANT(name) std::numbers::name##_v<T>,

template <class T>
struct WriteConstants {
  T* constants;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    T* out = constants;
    ASSAY_TRAITS(ASSAY_KOKKOS_TRAIT)
    ASSAY_CONSTANTS(ASSAY_KOKKOS_CONSTANT)
  }
};

ASSAY_PROPERTY(KokkosMathParts, TraitsAndConstantsAreTheStandardLibrarys, 2) {
  with_type<double, float>(c, [&](auto zero) {
    using T = decltype(zero);
    const std::vector<T> expected{ASSAY_TRAITS(ASSAY_STANDARD_TRAIT)
                                      ASSAY_CONSTANTS(ASSAY_STANDARD_CONSTANT)};
    const Array<T> out(c, std::ssize(expected), unwritten);
    Kokkos::parallel_for("assay::test::constants", Range<Exec>(0, 1),
                         WriteConstants<T>{out.data()});
    expect_equal("the traits, and then the constants", out.read(), expected);
  });
}

}  // namespace
}  // namespace assay::test::math
