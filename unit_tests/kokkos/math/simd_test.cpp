// Kokkos's SIMD types, as wide as its build makes them, against the same arithmetic lane by lane.
// They are the host's alone: on a GPU they are plain scalars.

#include <Kokkos_SIMD.hpp>

#include <algorithm>
#include <numeric>

#include "kokkos/math/closeness.hpp"

namespace assay::test::math {
namespace {

namespace vectors = Kokkos::Experimental;

#if KOKKOS_VERSION >= 40600
template <class T>
using Simd = vectors::simd<T>;
#else
template <class T>
using Simd = vectors::native_simd<T>;
#endif

// Not every version has every operation for every type and instruction set.
#define ASSAY_LANES(name, result, ...) \
  if constexpr (requires { result; }) lanes(name, result, __VA_ARGS__)
#define ASSAY_WHOLE(name, result, ...) \
  if constexpr (requires { result; }) whole(name, result, __VA_ARGS__)

template <class T>
struct LaneCheck {
  using V = Simd<T>;
  static constexpr std::size_t width = V::size();
  Case& c;
  std::string_view operation;
  std::vector<T> x = {}, y = {};
  mutable bool is_available = false;

  struct Generator {
    const T* values;
    KOKKOS_FUNCTION T operator()(std::size_t lane) const { return values[lane]; }
  };

  static V vector_of(const std::vector<T>& values) { return V(Generator{values.data()}); }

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
    const V a = vector_of(x), b = vector_of(y);
    ASSAY_LANES("less", a < b, std::less());
    ASSAY_LANES("at_most", a <= b, std::less_equal());
    ASSAY_LANES("greater", a > b, std::greater());
    ASSAY_LANES("at_least", a >= b, std::greater_equal());
    ASSAY_LANES("equal", a == b, std::equal_to());
    ASSAY_LANES("unequal", a != b, std::not_equal_to());
    ASSAY_LANES("masks", !(a < b) && (a == b || V(T{1}) < a),
                [](T p, T q) { return p >= q && (p == q || p > 1); });
    ASSAY_LANES("condition", vectors::condition(a < b, b, a),
                [](T p, T q) { return p < q ? q : p; });
    ASSAY_LANES("min", Kokkos::min(a, b), [](T p, T q) { return std::min(p, q); });
    ASSAY_LANES("max", Kokkos::max(a, b), [](T p, T q) { return std::max(p, q); });
    const auto equal = static_cast<std::size_t>(
        std::inner_product(x.begin(), x.end(), y.begin(), 0, std::plus(), std::equal_to()));
    ASSAY_WHOLE("all_of", vectors::all_of(a == b), equal == width);
    ASSAY_WHOLE("any_of", vectors::any_of(a == b), equal > 0);
    ASSAY_WHOLE("none_of", vectors::none_of(a == b), equal == 0);
#if KOKKOS_VERSION >= 40700
    ASSAY_WHOLE("reduce_min", vectors::reduce_min(a), std::ranges::min(x));
    ASSAY_WHOLE("reduce_max", vectors::reduce_max(a), std::ranges::max(x));
    if (const std::vector<T> chosen = lanes_below_y(); !chosen.empty()) {
      ASSAY_WHOLE("masked_min", vectors::reduce_min(a, a < b), std::ranges::min(chosen));
      ASSAY_WHOLE("masked_max", vectors::reduce_max(a, a < b), std::ranges::max(chosen));
    }
#endif
  }

  void calculate() const {
    const V a = vector_of(x), b = vector_of(y);
    ASSAY_LANES("add", a + b, std::plus());
    ASSAY_LANES("subtract", a - b, std::minus());
    ASSAY_LANES("multiply", a * b, std::multiplies());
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
      ASSAY_LANES("copysign", Kokkos::copysign(a, b), [](T p, T q) { return std::copysign(p, q); });
      ASSAY_LANES("fma", Kokkos::fma(a, b, a), [](T p, T q) { return p * q + p; });
    } else {
      ASSAY_LANES("shift_left", a << 3, [](T p, T /*q*/) { return p << 3; });
      ASSAY_LANES("shift_right", a >> 3, [](T p, T /*q*/) { return p >> 3; });
    }
#if KOKKOS_VERSION >= 40700
    ASSAY_WHOLE("reduce", vectors::reduce(a, std::plus<>()),
                std::accumulate(x.begin(), x.end(), T{0}));
    const std::vector<T> chosen = lanes_below_y();
    ASSAY_WHOLE("masked_reduce", vectors::reduce(a, a < b),
                std::accumulate(chosen.begin(), chosen.end(), T{0}));
#endif
  }
};

template <class T>
void check_comparisons(Case& c) {
  LaneCheck<T> check{
      c, c.word("operation", {"less", "at_most", "greater", "at_least", "equal", "unequal", "masks",
                              "condition", "min", "max", "all_of", "any_of", "none_of",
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
      c, is_real ? c.word("operation", {"add", "subtract", "multiply", "negate", "abs", "reduce",
                                        "masked_reduce", "divide", "sqrt", "floor", "ceil", "trunc",
                                        "copysign", "fma"})
                 : c.word("operation", {"add", "subtract", "multiply", "negate", "abs", "reduce",
                                        "masked_reduce", "shift_left", "shift_right"})};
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

ASSAY_PROPERTY(KokkosMathSimd, CalculatesLaneByLane, 100) {
  with_type<double, float, int, Index, std::uint64_t>(
      c, [&](auto zero) { check_arithmetic<decltype(zero)>(c); });
}

/// Loads a vector and stores those of its lanes that are below the limit that it returns, with the
/// calls that this Kokkos has. The limit is above all lanes unless it has a store under a mask.
template <class V, class T>
T copy_below_a_limit(Case& c, const T* from, T* to) {
  using namespace vectors;  // NOLINT(google-build-using-namespace): only such a name may be absent.
  if constexpr (requires(V v) {
                  simd_partial_store(simd_unchecked_load<V>(from), to, v < v, {});
                }) {
    const T limit = static_cast<T>(c.one_of("masked_from", {10, 0, 5}));
    const V loaded = simd_unchecked_load<V>(from);
    simd_partial_store(loaded, to, loaded < V(limit), {});
    return limit;
  } else {
    V loaded;
    loaded.copy_from(from, element_aligned_tag());
    loaded.copy_to(to, element_aligned_tag());
    return 10;
  }
}

/// At an address that is aligned to an element alone.
template <class T>
void check_loads_and_stores(Case& c) {
  using V = Simd<T>;
  constexpr Index width = V::size();
  const auto source = random_values<T>(c, width + 1, 1, 9);
  std::vector<T> actual(width + 2, unwritten), expected = actual;
  const T limit = copy_below_a_limit<V>(c, &source[1], &actual[1]);
  for (Index i = 1; i <= width; ++i) expected[i] = source[i] < limit ? source[i] : expected[i];
  expect_equal("the memory", actual, expected);
}

ASSAY_PROPERTY(KokkosMathSimd, LoadsAndStoresItsLanesAlone, 12) {
  with_type<double, float, int>(c, [&](auto zero) { check_loads_and_stores<decltype(zero)>(c); });
}

}  // namespace
}  // namespace assay::test::math
