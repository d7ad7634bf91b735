// Sums of views of rank 3 whose terms are not in the order of memory.

#include <assay/reduce.hpp>

#include <array>
#include <limits>
#include <random>

#include "support/backends.hpp"
#include "support/exact_model.hpp"
#include "support/matchers.hpp"
#include "support/models.hpp"

namespace assay::test {
namespace {

using Extents = std::array<int, 3>;

/// A view with the given terms, inside a halo of NaN.
template <class Exec, class Layout>
auto interior_with(const std::vector<double>& terms, const Extents& n) {
  const ViewOn<double***, Exec, Layout> grid("assay::test::grid", n[0] + 2, n[1] + 2, n[2] + 2);
  const auto host = Kokkos::create_mirror_view(grid);
  std::fill_n(host.data(), host.span(), std::numeric_limits<double>::quiet_NaN());
  for (int t = 0; t < std::ssize(terms); ++t)
    host(t / n[2] / n[1] + 1, t / n[2] % n[1] + 1, t % n[2] + 1) = terms[t];
  Kokkos::deep_copy(grid, host);
  const auto inner = [&](int d) { return Kokkos::pair(1, n[d] + 1); };
  return ViewOn<double***, Exec, Kokkos::LayoutStride>(
      Kokkos::subview(grid, inner(0), inner(1), inner(2)));
}

ASSAY_TEST_SUITE(GridSums, Backends);

/// The slabs are shorter than a block of terms, whole blocks, and a term either side of those; and
/// they are fewer and more than one thread or block of threads takes.
TYPED_TEST(GridSums, HaveTheModelsBitsInEitherLayout) {
  const TypeParam exec;
  for (const Extents n : {Extents{7, 5, 3},
                          {1, 1, 9},
                          {40, 33, 31},
                          {3, 32, 32},
                          {70, 25, 41},
                          {2, 64, 64},
                          {260, 1, 1100},
                          {1, 5, 3001},
                          {3, 191, 181},
                          {3, 5, 4099}}) {
    SCOPED_TRACE(testing::PrintToString(n));
    const auto terms = rough_values<double>(Index{n[0]} * n[1] * n[2]);
    const auto left = interior_with<TypeParam, Kokkos::LayoutLeft>(terms, n);
    const auto right = interior_with<TypeParam, Kokkos::LayoutRight>(terms, n);
    EXPECT_EQ(sum<Order::reproducible>(exec, left), reproducible_model(terms));
    EXPECT_EQ(sum<Order::reproducible>(exec, right), reproducible_model(terms));
    EXPECT_EQ(dot<Order::reproducible>(exec, left, right),
              reproducible_model(products(terms, terms)));
    EXPECT_EQ(sum<Order::exact>(exec, left), exact_model(terms));
  }
}

TEST(Slabs, ShareMoreIndicesUntilTheyAreEnoughOrWouldBeShort) {
  const auto slabs_of = [](const std::vector<Index>& extents, Index wanted) {
    const detail::Slabs slabs(extents.data(), static_cast<int>(extents.size()), wanted);
    return std::pair(slabs.count(), slabs.length());
  };
  EXPECT_THAT(slabs_of({1, 3, 100, 5000}, 1), testing::Pair(3, 500'000));
  EXPECT_THAT(slabs_of({1, 3, 100, 5000}, 256), testing::Pair(300, 5000));
  EXPECT_THAT(slabs_of({3, 5000, 100}, 256), testing::Pair(3, 500'000));
  const Index extents[] = {2, 3, 5000};
  const detail::Slabs six(extents, 3, 6);
  EXPECT_THAT(tabulate<Index>(6, [&](Index turn) { return six.at(turn); }),
              testing::ElementsAre(0, 3, 1, 4, 2, 5));

  const ViewOn<double***, Kokkos::DefaultHostExecutionSpace, Kokkos::LayoutLeft> grid("grid", 4, 5,
                                                                                      6);
  const auto elements = detail::unravel<std::uint64_t>(grid, detail::shape_of(grid));
  EXPECT_EQ(elements.interleaved_slabs(1).length(), 30);
}

/// A GPU computes offsets in 32 bits wherever they fit.
TYPED_TEST(GridSums, MayHaveMoreTermsThanAnIntCounts) {
  if constexpr (detail::is_host<TypeParam>) {
    GTEST_SKIP() << "A host has one way for all sizes.";
  } else {
    // Element (i, j, k) is number i + j + 2 k of a small array.
    constexpr Index n = 1300;
    const auto values = tabulate<double>(4 * n, [](Index m) { return m * m % 7; });
    const auto memory = to_device<TypeParam>(values);
    const ViewOn<double***, TypeParam, Kokkos::LayoutStride> grid(
        memory.data(), Kokkos::LayoutStride(n, 1, n, 1, n, 2));
    double expected = 0;
    for (Index both = 0; both < 2 * n - 1; ++both) {
      const auto pairs = static_cast<double>(n - std::abs(both - (n - 1)));
      for (Index k = 0; k < n; ++k) expected += pairs * values[both + 2 * k];
    }
    EXPECT_EQ(sum<Order::reproducible>(TypeParam(), grid), expected);
    EXPECT_EQ(sum<Order::exact>(TypeParam(), grid), expected);
  }
}

template <class Word>
void expect_right_quotients() {
  constexpr Word largest = std::numeric_limits<Word>::max() / 2;
  constexpr int bits = std::numeric_limits<Word>::digits - 1;
  std::mt19937_64 random(1);
  const auto of_any_width = [&] {
    return static_cast<Word>((random() & largest) >> random() % bits);
  };
  for (int draw = 0; draw < 10'000; ++draw) {
    const Word value = draw < bits ? Word{1} << draw : std::max<Word>(1, of_any_width());
    const detail::Divisor<Word> divisor(value);
    const Word last_multiple = largest / value * value;
    for (const Word number :
         {Word{0}, value - 1, value, of_any_width(), last_multiple - 1, last_multiple, largest}) {
      ASSERT_EQ(divisor.quotient(number), number / value) << number << " / " << value;
    }
  }
}

TEST(Divisor, GivesTheQuotientOfAnyIndex) {
  expect_right_quotients<std::uint32_t>();
  expect_right_quotients<std::uint64_t>();
}

}  // namespace
}  // namespace assay::test
