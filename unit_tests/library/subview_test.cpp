#include <assay/pack_views.hpp>
#include <assay/subview.hpp>

#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;

template <class View>
using LayoutOf = typename View::array_layout;

template <class Data, class Layout = LayoutRight>
using HostView = Kokkos::View<Data, Layout, Kokkos::HostSpace>;

template <class Data, class... Extents>
HostView<Data> linear_indices(Extents... extents) {
  const HostView<Data> view("assay::test::indices", extents...);
  for (std::size_t i = 0; i < view.size(); ++i) view.data()[i] = static_cast<int>(i);
  return view;
}

TEST(Subview, FixesTheSecondDimensionTwice) {
  const auto view = linear_indices<int****>(2, 3, 4, 5);
  const auto s = subview_at<1>(view, 2);
  EXPECT_THAT((std::vector<std::size_t>{s.stride(0), s.stride(1), s.stride(2)}),
              testing::ElementsAre(60, 5, 1));
  EXPECT_EQ(s(1, 3, 4), 119);
  const auto t = subview_at<1>(s, 1);
  EXPECT_EQ(t(1, 4), 109);
  t(1, 4) = -1;
  EXPECT_EQ(view(1, 2, 1, 4), -1);
}

TEST(Subview, IsLayoutRightWhereverThisKokkosCanSayIt) {
  const auto is_right = [](const auto& slice) {
    return std::is_same_v<LayoutOf<std::decay_t<decltype(slice)>>, LayoutRight>;
  };
  const auto four = linear_indices<int****>(2, 3, 4, 5);
  const auto three = assay::subview(four, 1);
  const Kokkos::pair part(1, 2);
  EXPECT_TRUE(is_right(three));
  EXPECT_TRUE(is_right(assay::subview(four, 1, 1, 1, 1)));
  EXPECT_TRUE(is_right(subview_at<1>(three, 1)));
  EXPECT_TRUE(is_right(subview_at<0>(assay::subview(four, 1, 1, 1), part)));
  EXPECT_TRUE(is_right(subview_at<1>(assay::subview(three, 1), part)));
  EXPECT_FALSE(is_right(subview_at<3>(four, 1)));
  EXPECT_FALSE(is_right(subview_at<2>(four, part)));

  const bool pads_first = detail::legacy_view && KOKKOS_VERSION >= 40500;
  const bool pads_last = !detail::legacy_view;
  EXPECT_EQ(is_right(subview_at<0>(four, part)), pads_first || pads_last);
  EXPECT_EQ(is_right(subview_at<1>(four, 1)), pads_first);
  EXPECT_EQ(is_right(subview_at<1>(four, part)), pads_first);
  EXPECT_EQ(is_right(subview_at<2>(four, 1)), pads_last);
  EXPECT_EQ(is_right(subview_at<3>(four, part)), pads_last);
  EXPECT_FALSE(is_right(assay::subview(HostView<int**, LayoutLeft>("assay::test::left", 2, 2), 1)));
}

TEST(Subview, KeepsStaticExtentsAndConstAndIsUnmanaged) {
  const HostView<const int** [3][4]> view = linear_indices<int** [3][4]>(2, 2);
  const auto slice = assay::subview(view, 1);
  static_assert(std::is_same_v<decltype(slice)::data_type, const int* [3][4]>);
  static_assert(std::is_same_v<decltype(assay::subview(view, 1, 1, 2))::data_type, const int[4]>);
  static_assert(decltype(slice)::memory_traits::is_unmanaged);
  EXPECT_EQ(slice(1, 2, 3), 47);
  EXPECT_EQ(assay::subview(view, 1, 1, 2)(1), 45);
  EXPECT_EQ(assay::subview(view, 1, 0, 2, 1)(), 33);
  EXPECT_EQ(subview_at<2>(view, 1)(1, 1, 3), 43);
  EXPECT_EQ(view.use_count(), 1);
}

TEST(Subview, MayBeEmpty) {
  const auto view = linear_indices<int***>(2, 3, 4);
  EXPECT_EQ(subview_at<1>(view, Kokkos::pair(3, 3)).size(), 0U);
  EXPECT_EQ(subview_at<2>(view, Kokkos::pair(0, 0)).extent(1), 3U);
  const auto slice = assay::subview(linear_indices<int***>(2, 3, 0), 1);
  EXPECT_EQ(slice.extent(0), 3U);
  EXPECT_EQ(slice.extent(1), 0U);
}

ViewOn<int**, Kokkos::DefaultHostExecutionSpace> new_table() {
  const ViewOn<int**, Kokkos::DefaultHostExecutionSpace> table("assay::test::table", 3, 100'000);
  for (int row = 0; row < 3; ++row) {
    for (int k = 0; k < 100'000; ++k) table(row, k) = 10 * k + row;
  }
  return table;
}

TEST(Subview, OfATemporaryKeepsItsMemory) {
  const auto row = assay::subview(new_table(), 1);
  const auto element = assay::subview(assay::subview_at<0>(new_table(), 2), 7);
  const auto column = subview_at<1>(new_table(), 5);
  const auto band = subview_at<1>(new_table(), Kokkos::pair(4, 6));
  const auto start = scalarize(new_table(), 3);
  EXPECT_THAT((std::vector{row.use_count(), element.use_count(), column.use_count(),
                           band.use_count(), start.use_count()}),
              testing::Each(1));
  EXPECT_THAT((std::vector{row(5), element(), column(2), band(1, 1), start(2, 2)}),
              testing::ElementsAre(51, 72, 52, 51, 22));
  EXPECT_EQ(band.extent(1), 2U);
  EXPECT_REFUSED(assay::subview(new_table(), 3), "dimension 0 takes [0, 3), not 3");
  EXPECT_REFUSED(subview_at<1>(new_table(), -1), "not -1");
  EXPECT_REFUSED(subview_at<0>(new_table(), Kokkos::pair(2, 4)), "not [2, 4)");
}

#ifdef KOKKOS_ENABLE_THREADS
/// Only the thread that gets `wrong` oversteps.
void overstep_in_a_kernel(int wrong) {
  const ViewOn<int**, Kokkos::Threads> table("assay::test::table", 64, 2);
  Kokkos::parallel_for("assay::test::overstep", Kokkos::RangePolicy<Kokkos::Threads>(0, 64),
                       [=](int i) { assay::subview(table, i == wrong ? 64 : i)(0) = 1; });
}

// The child of a death test starts Kokkos only if the suite's name has a backend.
template <class>
class SubviewDeathTest : public testing::Test {};
TYPED_TEST_SUITE(SubviewDeathTest, testing::Types<Kokkos::Threads>, Names);

TYPED_TEST(SubviewDeathTest, OutOfRangeEndsAKernelOfThreads) {
  EXPECT_DEATH(overstep_in_a_kernel(0), "a subview's index is out of range");
  EXPECT_DEATH(overstep_in_a_kernel(63), "a subview's index is out of range");
}
#endif

TEST(Subview, RefusesIndicesOutOfRangeOnTheHost) {
  const auto view = linear_indices<int***>(2, 3, 4);
  EXPECT_REFUSED(assay::subview(view, 2), "dimension 0 takes [0, 2), not 2");
  EXPECT_REFUSED(assay::subview(view, 1, -1), "dimension 1 takes [0, 3), not -1");
  EXPECT_REFUSED(subview_at<2>(view, 4), "dimension 2 takes [0, 4), not 4");
  EXPECT_REFUSED(subview_at<1>(view, Kokkos::pair(1, 4)), "0 <= begin <= end <= 3, not [1, 4)");
  EXPECT_REFUSED(subview_at<1>(view, Kokkos::pair(2, 1)), "not [2, 1)");
  EXPECT_REFUSED(subview_at<1>(view, Kokkos::pair(-1, 1)), "not [-1, 1)");
}

}  // namespace
}  // namespace assay::test
