#include <assay/reshape.hpp>
#include <assay/subview.hpp>

#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

/// Reads the elements through two reshapes made inside a kernel.
template <class Exec, class T>
std::vector<T> read_reshaped(const ViewOn<const T*, Exec>& flat) {
  const ViewOn<T*, Exec> out("assay::test::out", 100);
  Kokkos::parallel_for(
      "assay::test::reshape", Kokkos::RangePolicy<Exec>(0, 100), KOKKOS_LAMBDA(int i) {
        out(i) = reshape<T* [5][5]>(reshape<T[2][50]>(flat), 4)(i / 25, i / 5 % 5, i % 5);
      });
  return to_host(out);
}

ASSAY_TEST_SUITE(Reshape, BackendsAndReals);

TYPED_TEST(Reshape, KeepsTheAddressAndTheOrder) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const auto values = tabulate<T>(100, [](Index i) { return i; });
  const ViewOn<const T*, Exec> flat = to_device<Exec>(values);
  const auto cube = reshape<T* [5][5]>(reshape<T[2][50]>(flat), 4);
  static_assert(std::is_same_v<typename decltype(cube)::data_type, const T* [5][5]>);
  static_assert(std::is_same_v<typename decltype(cube)::array_layout, Kokkos::LayoutRight>);
  EXPECT_EQ(cube.data(), flat.data());
  EXPECT_EQ(cube.extent(0), 4U);
  EXPECT_THAT((read_reshaped<Exec, T>(flat)), Holds(values));
}

TYPED_TEST(Reshape, TakesLeftDenseStridedScalarAndEmptyViews) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const ViewOn<T**, Exec, Kokkos::LayoutLeft> left("assay::test::left", 4, 6);
  const auto other = reshape<T**>(left, 8, 3);
  static_assert(std::is_same_v<typename decltype(other)::array_layout, Kokkos::LayoutLeft>);
  EXPECT_EQ(other.stride(1), 8U);

  const ViewOn<T**, Exec, Kokkos::LayoutStride> dense(left.data(),
                                                      Kokkos::LayoutStride(4, 6, 6, 1));
  EXPECT_EQ(reshape<T*>(dense, 24).extent(0), 24U);
  const ViewOn<T*, Exec> one(left.data(), 1), empty;
  EXPECT_EQ(reshape<T>(one).data(), left.data());
  EXPECT_EQ((reshape<T**>(empty, 0, 9).extent(1)), 9U);
}

TYPED_TEST(Reshape, RefusesOtherCountsAndGaps) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const ViewOn<T**, Exec> view("assay::test::view", 4, 25);
  EXPECT_REFUSED(reshape<T* [5][5]>(view, 3), "the view has 100 (4x25) and the new shape is 3x5x5");
  EXPECT_REFUSED(reshape<T*>(view, 50), "keep the number of elements");
  EXPECT_REFUSED(reshape<T*>(view, 0), "keep the number of elements");
  EXPECT_REFUSED(reshape<T**>(view, (Index{1} << 62) + 25, 4), "keep the number of elements");
  EXPECT_REFUSED(reshape<T**>(view, -4, -25), "extents of 0 or more, not -4");
  EXPECT_REFUSED(reshape<T*>(subview_at<1>(view, Kokkos::pair(0, 5)), 20), "without gaps");
  EXPECT_REFUSED(reshape<T*>(subview_at<1>(view, 3), 4), "this 4 view is padded or strided");
}

}  // namespace
}  // namespace assay::test
