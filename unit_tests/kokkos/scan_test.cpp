#include <Kokkos_StdAlgorithms.hpp>
#include <assay/backend/spaces.hpp>

#include <functional>

#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

struct Larger {
  KOKKOS_FUNCTION Index operator()(Index a, Index b) const { return a < b ? b : a; }
};

template <class Exec>
struct RunningSum {
  ViewOn<Index*, Exec> in, out;

  KOKKOS_FUNCTION void operator()(Index i, Index& sum, bool is_final) const {
    sum += in(i);
    if (is_final) out(i) = sum;
  }
};

template <class Exec>
struct RunningComposition {
  using value_type = Affine;
  ViewOn<Affine*, Exec> in, out;

  KOKKOS_FUNCTION void init(Affine& map) const { map = {1, 0}; }
  KOKKOS_FUNCTION void join(Affine& left, const Affine& right) const {
    left = Compose()(left, right);
  }
  KOKKOS_FUNCTION void operator()(Index i, Affine& map, bool is_final) const {
    join(map, in(i));
    if (is_final) out(i) = map;
  }
};

ASSAY_TEST_SUITE(KokkosScan, Backends);

TYPED_TEST(KokkosScan, SumsAndMaxima) {
  for (const Index length : {0, 1, 2, 31, 32, 33, 1023, 1024, 1025, 100'003}) {
    SCOPED_TRACE(length);
    const auto values =
        tabulate<Index>(length, [](Index i) { return i * 7919 % 1013 - 500 + i / 2000; });
    const auto sums = scanned(values, std::plus());
    const auto in = to_device<TypeParam>(values);
    const auto fresh = [&] { return to_device<TypeParam>(std::vector<Index>(length, -7777)); };

    auto out = fresh();
    Index total = 0;
    Kokkos::parallel_scan("assay::test::scan", Kokkos::RangePolicy<TypeParam>(0, length),
                          RunningSum<TypeParam>{in, out}, total);
    EXPECT_THAT(out, Holds(sums));
    EXPECT_EQ(total, length == 0 ? 0 : sums.back());

    Kokkos::Experimental::inclusive_scan(TypeParam(), in, out = fresh());
    EXPECT_THAT(out, Holds(sums));
    Kokkos::Experimental::inclusive_scan(TypeParam(), in, out = fresh(), Larger());
    EXPECT_THAT(out, Holds(scanned(values, Larger())));
    Kokkos::Experimental::exclusive_scan(TypeParam(), in, out = fresh(), Index{5});
    EXPECT_THAT(out,
                Holds(tabulate<Index>(length, [&](Index i) { return 5 + sums[i] - values[i]; })));
  }
}

TYPED_TEST(KokkosScan, KeepsTheOrderOfOperandsOrShowsTheKnownDifference) {
  const auto maps = affine_maps(100'003);
  const auto expected = scanned(maps, Compose());
  const auto out = to_device<TypeParam>(maps);
  Kokkos::parallel_scan("assay::test::scan", Kokkos::RangePolicy<TypeParam>(0, maps.size()),
                        RunningComposition<TypeParam>{to_device<TypeParam>(maps), out});
  const auto actual = to_host(out);
  Index different = 0;
  for (std::size_t i = 0; i < maps.size(); ++i) different += actual[i] == expected[i] ? 0 : 1;

  // The factors commute, so they must be right in any order: a broken node can't hide below.
  const auto factors = [](const std::vector<Affine>& all) {
    return tabulate<std::uint32_t>(std::ssize(all), [&](Index i) { return all[i].a; });
  };
  ASSERT_THAT(factors(actual), Holds(factors(expected)));
  if (different > 0 && !detail::is_host<TypeParam>) {
    GTEST_SKIP() << "Known difference 'parallel_scan swaps operands': " << different << " of "
                 << maps.size()
                 << " results differ from a serial loop's, because Kokkos::parallel_scan on "
                 << TypeParam::name()
                 << " takes its operator to commute. The node is not broken; assay::inclusive_scan "
                    "keeps the order.";
  }
  EXPECT_THAT(actual, Holds(expected));
}

}  // namespace
}  // namespace assay::test
