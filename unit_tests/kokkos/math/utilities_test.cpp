// What Kokkos has in the place of the standard library's small tools, used in a kernel.

#include <algorithm>

#include "kokkos/support/property.hpp"

namespace assay::test::math {
namespace {

struct Descending {
  KOKKOS_FUNCTION constexpr bool operator()(int a, int b) const { return a > b; }
};

/// Writes the result of one call after another.
struct UseUtilities {
  int a, b, third;
  int* results;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    int* out = results;
    const auto add = [&](int first, int second) { *out++ = first, *out++ = second; };
    add(Kokkos::min(a, b), Kokkos::max(a, b));
    add(Kokkos::min(a, b, Descending()), Kokkos::max(a, b, Descending()));
    add(Kokkos::min({a, b, third}), Kokkos::max({a, b, third}));
    add(Kokkos::min({a, b, third}, Descending()), Kokkos::max({a, b, third}, Descending()));
    const auto ends = Kokkos::minmax(a, b);
    add(ends.first, ends.second);
    const auto all_ends = Kokkos::minmax({a, b, third});
    add(all_ends.first, all_ends.second);
    const auto reversed_ends = Kokkos::minmax({a, b, third}, Descending());
    add(reversed_ends.first, reversed_ends.second);
    add(Kokkos::clamp(third, ends.first, ends.second),
        Kokkos::clamp(third, ends.second, ends.first, Descending()));
    // Of equal values, min gives the first, and minmax the first and the last.
    add(&Kokkos::min(a, b) == &a, &ends.second == &b);

    const auto one = Kokkos::make_pair(a, b), other = Kokkos::make_pair(b, third);
    add(one == other, one != other);
    add(one < other, one <= other);
    add(one > other, one >= other);

    Kokkos::Array<int, 3> array{a, b, third};
    Kokkos::kokkos_swap(array[0], array.data()[2]);
    const auto [front, middle, back] = array;
    add(front, back);
    add(middle, static_cast<int>(array.size()));
  }
};

ASSAY_TEST_SUITE(KokkosMathUtilities, Backends);

ASSAY_PROPERTY(KokkosMathUtilities, DoWhatTheStandardOnesDo, 27) {
  const auto draw = [&](const char* name) { return static_cast<int>(c.one_of(name, {0, -4, 9})); };
  const int a = draw("a"), b = draw("b"), third = draw("c");
  const auto [low, high] = std::minmax(a, b);
  const auto [lowest, highest] = std::minmax({a, b, third});
  const int clamped = std::clamp(third, low, high);
  const std::pair one(a, b), other(b, third);
  // clang-format off
  const std::vector<int> expected{
      low, high, high, low, lowest, highest, highest, lowest,
      low, high, lowest, highest, highest, lowest, clamped, clamped, a <= b, a <= b,
      one == other, one != other, one < other, one <= other, one > other, one >= other,
      third, a, b, 3};
  // clang-format on
  const Array<int> results(c, std::ssize(expected), unwritten);
  Kokkos::parallel_for("assay::test::utilities", Range<Exec>(0, 1),
                       UseUtilities{a, b, third, results.data()});
  expect_equal("the results", results.read(), expected);
  c.expect(Kokkos::pair<int, int>(one).to_std_pair() == one,
           "a pair changes on its way to Kokkos and back");
}

}  // namespace
}  // namespace assay::test::math
