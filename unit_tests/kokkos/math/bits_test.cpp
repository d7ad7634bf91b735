// Kokkos's bit manipulation, in its portable form and with the hardware's instructions, against
// <bit>.

#include <bit>

#include "kokkos/math/closeness.hpp"

namespace assay::test::math {
namespace {

// clang-format off
#define ASSAY_BIT_FUNCTIONS(ROW) \
  ROW(countl_zero, x) ROW(countl_one, x) ROW(countr_zero, x) ROW(countr_one, x) ROW(popcount, x) \
  ROW(has_single_bit, x) ROW(bit_ceil, static_cast<T>(x / 2)) ROW(bit_floor, x) ROW(bit_width, x) \
  ROW(rotl, x, static_cast<std::int8_t>(y)) ROW(rotr, x, static_cast<std::int8_t>(y))
// clang-format on

enum class Bits { ASSAY_BIT_FUNCTIONS(ASSAY_FUNCTION_NAME) byteswap };

template <class T>
struct BitFunction {
  Bits function;
  bool is_builtin;

  KOKKOS_FUNCTION std::uint64_t operator()(T x, T y) const {
#define ASSAY_BIT_CASE(name, ...)                                         \
  if (function == Bits::name)                                             \
    return is_builtin ? Kokkos::Experimental::name##_builtin(__VA_ARGS__) \
                      : Kokkos::name(__VA_ARGS__);
    ASSAY_BIT_FUNCTIONS(ASSAY_BIT_CASE)
    return is_builtin ? Kokkos::Experimental::byteswap_builtin(x) : Kokkos::byteswap(x);
  }

  [[nodiscard]] std::uint64_t model(T x, T y) const {
#define ASSAY_BIT_MODEL(name, ...) \
  if (function == Bits::name) return std::name(__VA_ARGS__);
    ASSAY_BIT_FUNCTIONS(ASSAY_BIT_MODEL)
    std::uint64_t swapped = 0;
    for (std::size_t byte = 0; byte < sizeof(T); ++byte)
      swapped = swapped << 8 | (x >> 8 * byte & 0xff);
    return swapped;
  }
};

template <class Exec, class T>
void check_bits(Case& c) {
  const auto chosen = static_cast<Bits>(
      c.choice("function", {ASSAY_BIT_FUNCTIONS(ASSAY_FUNCTION_TEXT) "byteswap"}));
  const BitFunction<T> function{chosen, c.flag("builtin")};
  std::vector<T> values = edge_values<T>();
  for (int i = 0; i < 12; ++i)
    values.push_back(static_cast<T>(c.random_bits() >> c.random_below(64) << i));
  const auto [x, y] = all_pairs(values);
  const auto actual = evaluate<Exec, std::uint64_t>(c, function, x, y);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (actual[i] == function.model(x[i], y[i])) continue;
    fail_on_value("the result for x = " + text_of(x[i]) + ", y = " + text_of(y[i]),
                  text_of(actual[i]), text_of(function.model(x[i], y[i])));
  }
}

ASSAY_TEST_SUITE(KokkosMathBits, Backends);

ASSAY_PROPERTY(KokkosMathBits, AgreeWithTheStandardLibrary, 100) {
  with_type<unsigned, std::uint8_t, std::uint16_t, std::uint64_t>(
      c, [&](auto zero) { check_bits<Exec, decltype(zero)>(c); });
}

}  // namespace
}  // namespace assay::test::math
