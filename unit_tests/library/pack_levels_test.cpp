// Packs in a column, and packs beside scalars of other types. They are plain C++, so a host will
// do.

#include <assay/assay.hpp>

#include <cfenv>
#include <limits>

#include "support/matchers.hpp"

namespace assay::test {
namespace {

using testing::ElementsAre;
using Reals = Pack<double, 4>;

/// Seven levels from 10 up, and a spare lane.
Kokkos::View<Reals*, Kokkos::HostSpace> seven_levels() {
  const Kokkos::View<Reals*, Kokkos::HostSpace> column("column", 2);
  for (int k = 0; k < 8; ++k)
    level(column, k) = k < 7 ? 10 + k : std::numeric_limits<double>::quiet_NaN();
  return column;
}

TEST(PackLevels, ShiftAcrossPacksAndEndAtTheBoundary) {
  const auto column = seven_levels();
  EXPECT_THAT(previous_levels(column, 0, -1).values, ElementsAre(-1, 10, 11, 12));
  EXPECT_THAT(previous_levels(column, 1, -1).values, ElementsAre(13, 14, 15, 16));
  EXPECT_THAT(next_levels(column, 0, 7, -1).values, ElementsAre(11, 12, 13, 14));
  EXPECT_THAT(next_levels(column, 1, 7, -1).values, ElementsAre(15, 16, -1, -1));
  EXPECT_THAT(next_levels(column, 0, 4, -1).values, ElementsAre(11, 12, 13, -1));
  EXPECT_EQ(pack_of<4>(6), 1);
  EXPECT_EQ(lane_of<4>(6), 2);
}

TEST(PackLevels, AreGatheredWithoutReadingMaskedIndices) {
  const auto column = seven_levels();
  Pack<int, 4> places = 6 - 2 * iota<int, 4>(0);
  EXPECT_THAT(gather(column, places).values, ElementsAre(16, 14, 12, 10));
  places[1] = 1 << 30;
  EXPECT_THAT(gather(scalarize(column), places, places < 7, -1).values,
              ElementsAre(16, -1, 12, 10));
}

TEST(PackLevels, AreLoadedAndStoredAtAnyAlignmentButNotPastTheEnd) {
  const auto column = seven_levels();
  const auto misaligned = subview_at<0>(scalarize(column), Kokkos::pair{1, 7});
  EXPECT_REFUSED(repack<2>(misaligned), "aligned like the pack");
  EXPECT_THAT(load_pack<4>(misaligned, 0).values, ElementsAre(11, 12, 13, 14));
  EXPECT_THAT(load_pack<4>(misaligned, 4, -1).values, ElementsAre(15, 16, -1, -1));
  store_pack(misaligned, 4, Reals(0));
  EXPECT_THAT(column(1).values, ElementsAre(14, 0, 0, testing::IsNan()));
}

TEST(PackLanes, AreReducedWithAndWithoutAMask) {
  const Reals last = seven_levels()(1);
  const Mask<4> is_level = iota<int, 4>(4) < 7;
  EXPECT_EQ(reduce_sum(last, is_level), 45);
  EXPECT_EQ(reduce_min(last, is_level), 14);
  EXPECT_EQ(reduce_max(last, is_level), 16);
  EXPECT_THAT((std::array{reduce_sum(last), reduce_min(last), reduce_max(last)}),
              testing::Each(testing::IsNan()));
  EXPECT_EQ(reduce_min(last, Mask<4>(false)), std::numeric_limits<double>::infinity());
  EXPECT_EQ(reduce_max(iota<int, 3>(-5)), -3);
}

TEST(PackLanes, AreSetSquaredAndCubed) {
  Pack<float, 8> x = iota<float, 8>(-3);
  x.set(x < 0, 7).set(x == 4, cube(x));
  EXPECT_THAT(square(x).values, ElementsAre(49, 49, 49, 0, 1, 4, 9, 4096));
  static_assert(Reals(1).set(iota<double, 4>(0) > 2, 5)[3] == 5);
}

TEST(PackLanes, ThatAreMaskedDivideByNothing) {
  const volatile double first = -1;
  const Reals divisor = iota<double, 4>(first);
  std::feclearexcept(FE_ALL_EXCEPT);
  EXPECT_THAT(divide_where(divisor != 0, 6, divisor, 9).values, ElementsAre(-6, 9, 6, 3));
  EXPECT_EQ(std::fetestexcept(FE_DIVBYZERO | FE_INVALID), 0);
}

TEST(PackScalars, OfAWiderTypeAreNotNarrowedFirst) {
  Pack<int, 4> whole = 30;
  EXPECT_EQ((whole *= 0.5)[0], 15);
  EXPECT_TRUE(all(whole < 15.5 && 14.5 < whole && whole != 15.1));
  EXPECT_EQ((whole / (1L << 32))[0], 0);
  EXPECT_TRUE(all(Pack<unsigned char, 4>(44) != 300));
  EXPECT_EQ(min(whole, 1L << 32)[0], 15);

  Pack<float, 4> real = 9;
  EXPECT_EQ((real *= 0.1)[0], static_cast<float>(9 * 0.1));
  EXPECT_NE(real[0], 9 * 0.1F);
  EXPECT_TRUE(none(Pack<float, 4>(0.1F) == 0.1));
}

}  // namespace
}  // namespace assay::test
