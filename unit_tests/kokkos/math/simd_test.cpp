// Kokkos's SIMD types, as wide as its build makes them, against the same arithmetic lane by lane.
// They are the host's alone: on a GPU they are plain scalars.

#include <algorithm>
#include <numeric>

#include "kokkos/math/simd.hpp"

namespace assay::test::math {
namespace {

// Not every version has every operation for every type and instruction set.
#define ASSAY_LANES(name, result, ...) \
  if constexpr (requires { result; }) lanes(name, result, __VA_ARGS__)
#define ASSAY_WHOLE(name, result, ...) \
  if constexpr (requires { result; }) whole(name, result, __VA_ARGS__)

#if KOKKOS_VERSION >= 40600
template <class V, class Op, class T = typename V::value_type>
T reduced_under(const typename V::mask_type& mask, const V& terms, Op op, T identity) {
#if KOKKOS_VERSION >= 40700  // It swapped the last two arguments.
  return vectors::reduce(terms, mask, op, identity);
#else
  return vectors::reduce(terms, mask, identity, op);
#endif
}
#endif

template <class T>
struct LaneCheck {
  using V = Simd<T>;
  static constexpr std::size_t width = V::size();
  Case& c;
  std::string_view operation;
  std::vector<T> x = {}, y = {};
  mutable bool is_available = false;

  template <class Result, class Function>
  void lanes(std::string_view name, const Result& result, const Function& of_lane) const {
    for (std::size_t lane = 0; lane < width && name == operation; ++lane) {
      is_available = true;
      const auto actual = static_cast<T>(result[lane]),
                 expected = static_cast<T>(of_lane(x[lane], y[lane]));
      if (!is_same_value(actual, expected))
        expect_equal("the lane with x = " + text_of(x[lane]) + ", y = " + text_of(y[lane]), actual,
                     expected);
    }
  }

  void whole(std::string_view name, T actual, T expected) const {
    if (name != operation) return;
    is_available = true;
    using Limits = std::numeric_limits<T>;
    c.known_defect("min-max-of-infinities", (actual == Limits::max() && expected > actual) ||
                                                (actual == Limits::lowest() && expected < actual));
    expect_equal("the result", actual, expected);
  }

  /// The lanes of x that the mask x < y selects.
  [[nodiscard]] std::vector<T> lanes_below_y() const {
    std::vector<T> chosen;
    for (std::size_t lane = 0; lane < width; ++lane) {
      if (x[lane] < y[lane]) chosen.push_back(x[lane]);
    }
    return chosen;
  }

  void compare() const {
    const V a = vector_of<T>(x), b = vector_of<T>(y);
    ASSAY_LANES("less", a < b, std::less());
    ASSAY_LANES("at_most", a <= b, std::less_equal());
    ASSAY_LANES("greater", a > b, std::greater());
    ASSAY_LANES("at_least", a >= b, std::greater_equal());
    ASSAY_LANES("equal", a == b, std::equal_to());
    ASSAY_LANES("unequal", a != b, std::not_equal_to());
    ASSAY_LANES("masks", !(a < b) && (a == b || V(T{1}) < a),
                [](T p, T q) { return p >= q && (p == q || p > 1); });
    ASSAY_LANES("mask_bits", ((a < b) | (a == b)) & ((V(T{1}) < a) ^ (a < b)),
                [](T p, T q) { return p <= q && (p > 1) != (p < q); });
    ASSAY_LANES("condition", vectors::condition(a < b, b, a),
                [](T p, T q) { return p < q ? q : p; });
    ASSAY_LANES("min", Kokkos::min(a, b), [](T p, T q) { return std::min(p, q); });
    ASSAY_LANES("max", Kokkos::max(a, b), [](T p, T q) { return std::max(p, q); });
    const auto equal = static_cast<std::size_t>(
        std::inner_product(x.begin(), x.end(), y.begin(), 0, std::plus(), std::equal_to()));
    ASSAY_WHOLE("all_of", vectors::all_of(a == b), equal == width);
    ASSAY_WHOLE("any_of", vectors::any_of(a == b), equal > 0);
    ASSAY_WHOLE("none_of", vectors::none_of(a == b), equal == 0);
#if KOKKOS_VERSION >= 40600  // The first that reduces anything but a where-expression.
    ASSAY_WHOLE("reduce_min", vectors::reduce_min(a), std::ranges::min(x));
    ASSAY_WHOLE("reduce_max", vectors::reduce_max(a), std::ranges::max(x));
    if (const std::vector<T> chosen = lanes_below_y(); !chosen.empty()) {
      ASSAY_WHOLE("masked_min", vectors::reduce_min(a, a < b), std::ranges::min(chosen));
      ASSAY_WHOLE("masked_max", vectors::reduce_max(a, a < b), std::ranges::max(chosen));
    }
#endif
  }

  void calculate() const {
    const V a = vector_of<T>(x), b = vector_of<T>(y);
    ASSAY_LANES("add", a + b, std::plus());
    ASSAY_LANES("subtract", a - b, std::minus());
    ASSAY_LANES("multiply", a * b, std::multiplies());
    V changed = a;
    ASSAY_LANES("assignments", ((changed += b) -= V(T{3})) *= b,
                [](T p, T q) { return (p + q - 3) * q; });
    if constexpr (std::is_signed_v<T>) {
      ASSAY_LANES("negate", -a, [](T p, T /*q*/) { return -p; });
      ASSAY_LANES("abs", Kokkos::abs(a), [](T p, T /*q*/) { return std::abs(p); });
    }
    if constexpr (std::is_floating_point_v<T>) {
      ASSAY_LANES("divide", a / b, std::divides());
      ASSAY_LANES("sqrt", Kokkos::sqrt(Kokkos::abs(a)),
                  [](T p, T /*q*/) { return std::sqrt(std::abs(p)); });
      ASSAY_LANES("floor", Kokkos::floor(a), [](T p, T /*q*/) { return std::floor(p); });
      ASSAY_LANES("ceil", Kokkos::ceil(a), [](T p, T /*q*/) { return std::ceil(p); });
      ASSAY_LANES("trunc", Kokkos::trunc(a), [](T p, T /*q*/) { return std::trunc(p); });
      ASSAY_LANES("round", Kokkos::round(a + V(T{0.125})),  // Backends break ties differently.
                  [](T p, T /*q*/) { return std::round(p + T{0.125}); });
      ASSAY_LANES("copysign", Kokkos::copysign(a, b), [](T p, T q) { return std::copysign(p, q); });
      ASSAY_LANES("fma", Kokkos::fma(a, b, a), [](T p, T q) { return p * q + p; });
    } else {
      ASSAY_LANES("shift_left", a << 3, [](T p, T /*q*/) { return p << 3; });
      ASSAY_LANES("shift_right", a >> 3, [](T p, T /*q*/) { return p >> 3; });
      ASSAY_LANES("shift_by_lanes", (a << V(T{5})) >> V(T{2}),
                  [](T p, T /*q*/) { return p << 5 >> 2; });
      ASSAY_LANES("bits", (a & b) | (~a ^ V(T{6})), [](T p, T q) { return (p & q) | (~p ^ 6); });
    }
#if KOKKOS_VERSION >= 40600
    const T sum = std::accumulate(x.begin(), x.end(), T{0});
    ASSAY_WHOLE("reduce", vectors::reduce(a, std::plus<>()), sum);
    const std::vector<T> chosen = lanes_below_y();
    if constexpr (requires { a < b; }) {
      whole("masked_reduce", reduced_under(a < b, a, std::plus<>(), T{0}),
            std::accumulate(chosen.begin(), chosen.end(), T{0}));
      // Kokkos can't know the identity of a user's own operation.
      const auto times = [](auto p, auto q) { return p * q; };
      c.known_defect("simd-reduce-ignores-its-identity", operation == "masked_product");
      whole("masked_product", reduced_under(a < b, V(T{2}), times, T{1}),
            static_cast<T>(Index{1} << chosen.size()));
    }
#endif
  }
};

template <class T>
void check_comparisons(Case& c) {
  LaneCheck<T> check{
      c, c.word("operation", {"less", "at_most", "greater", "at_least", "equal", "unequal", "masks",
                              "mask_bits", "condition", "min", "max", "all_of", "any_of", "none_of",
                              "reduce_min", "reduce_max", "masked_min", "masked_max"})};
  const std::vector<T> edges = edge_values<T>();
  const bool is_uniform = c.flag("all_lanes_alike");
  const T alike = is_uniform ? draw_edge<T>(c, "x") : T{0};
  for (int round = 0; round < 20; ++round) {
    check.x = check.y = std::vector(check.width, alike);
    for (T& value : check.x) value = is_uniform ? alike : edges[c.random_below(std::ssize(edges))];
    for (T& value : check.y) value = round == 0 ? alike : edges[c.random_below(std::ssize(edges))];
    c.known_defect("simd-greater-is-reversed",
                   std::is_same_v<T, double> && check.width == 8 &&
                       (check.operation == "greater" || check.operation == "at_least"));
    check.compare();
  }
  if (!check.is_available) c.discard();
}

/// With numbers whose sums and products are exact, and as wide as that allows.
template <class T>
void check_arithmetic(Case& c) {
  constexpr bool is_real = std::is_floating_point_v<T>;
  LaneCheck<T> check{
      c, is_real
             ? c.word("operation", {"add", "subtract", "multiply", "negate", "abs", "reduce",
                                    "masked_reduce", "masked_product", "assignments", "round",
                                    "divide", "sqrt", "floor", "ceil", "trunc", "copysign", "fma"})
             : c.word("operation", {"add", "subtract", "multiply", "negate", "abs", "reduce",
                                    "masked_reduce", "masked_product", "assignments", "shift_left",
                                    "shift_right", "shift_by_lanes", "bits"})};
  const Index largest = Index{1} << (std::numeric_limits<T>::digits - 10);
  for (int round = 0; round < 20; ++round) {
    check.x = random_values<T>(c, check.width, -largest, largest);
    check.y = random_values<T>(c, check.width, -100, 100);
    for (T& value : check.x) value = is_real ? value / 4 : value;
    for (T& value : check.y) value = value == 0 ? 1 : value;
    check.calculate();
  }
  if (!check.is_available) c.discard();
}

ASSAY_TEST_SUITE(KokkosMathSimd, Backends);

ASSAY_PROPERTY(KokkosMathSimd, ComparesLaneByLane, 1000) {
  with_type<double, float, int, Index, std::uint64_t>(
      c, [&](auto zero) { check_comparisons<decltype(zero)>(c); });
}

ASSAY_PROPERTY(KokkosMathSimd, CalculatesLaneByLane, 120) {
  with_type<double, float, int, Index, std::uint64_t>(
      c, [&](auto zero) { check_arithmetic<decltype(zero)>(c); });
}

}  // namespace

}  // namespace assay::test::math
