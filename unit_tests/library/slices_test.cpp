// Slices and reshapes against plain index arithmetic, on the host and inside kernels.

#include <assay/backend/spaces.hpp>
#include <assay/reshape.hpp>
#include <assay/subview.hpp>

#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

/// Where a view's elements must lie, kept by plain arithmetic.
struct Layout {
  int rank;
  Index offset;
  Index extent[8];
  Index stride[8];

  [[nodiscard]] KOKKOS_FUNCTION Layout fixed(int d, Index i) const {
    Layout rest = *this;
    rest.offset += i * stride[d];
    for (--rest.rank; d < 7; ++d) {
      rest.extent[d] = extent[d + 1];
      rest.stride[d] = stride[d + 1];
    }
    return rest;
  }

  [[nodiscard]] KOKKOS_FUNCTION Layout without_first(int d) const {
    Layout rest = *this;
    rest.offset += stride[d];
    --rest.extent[d];
    return rest;
  }
};

/// The extents and elements of `view` that are not where `layout` says.
template <class View, std::size_t... D>
KOKKOS_FUNCTION Index misplaced(const View& view, const void* base, const Layout& layout,
                                std::index_sequence<D...> /*dimensions*/) {
  if (layout.rank != sizeof...(D) ||
      ((static_cast<Index>(view.extent(D)) != layout.extent[D]) || ...))
    return 1;
  Index wrong = 0;
  for (Index flat = 0; flat < static_cast<Index>(view.size()); ++flat) {
    [[maybe_unused]] Index index[8] = {};
    Index offset = layout.offset;
    Index rest = flat;
    for (int d = 0; d < layout.rank; rest /= layout.extent[d++]) {
      index[d] = rest % layout.extent[d];
      offset += index[d] * layout.stride[d];
    }
    wrong +=
        &view(index[D]...) == static_cast<const typename View::value_type*>(base) + offset ? 0 : 1;
  }
  return wrong;
}

template <class View>
[[gnu::noinline]] KOKKOS_FUNCTION Index misplaced(const View& view, const void* base,
                                                  const Layout& layout) {
  return misplaced(view, base, layout, std::make_index_sequence<View::rank()>());
}

/// Every chain of `subview` and `subview_at<1>` down to rank 0, at the last index.
template <class View>
[[gnu::noinline]] KOKKOS_FUNCTION Index misplaced_in_chains(const View& view, const void* base,
                                                            const Layout& layout) {
  Index wrong = misplaced(view, base, layout);
  if constexpr (View::rank() >= 1) {
    const Index i = layout.extent[0] - 1;
    wrong += misplaced_in_chains(assay::subview(view, i), base, layout.fixed(0, i));
  }
  if constexpr (View::rank() >= 2) {
    const Index j = layout.extent[1] - 1;
    wrong += misplaced_in_chains(subview_at<1>(view, j), base, layout.fixed(1, j));
    wrong += misplaced(assay::subview(view, 1, j), base, layout.fixed(0, 1).fixed(0, j));
  }
  return wrong;
}

/// Fixes and narrows each dimension, and slices the narrowed view again.
template <class View, std::size_t... D>
KOKKOS_FUNCTION Index misplaced_in_each_dimension(const View& view, const void* base,
                                                  const Layout& layout,
                                                  std::index_sequence<D...> /*dimensions*/) {
  const auto narrowed = [&](auto slice, const Layout& where) {
    return misplaced(slice, base, where) +
           misplaced(assay::subview(slice, 0), base, where.fixed(0, 0));
  };
  return ((misplaced(subview_at<D>(view, 1), base, layout.fixed(D, 1)) +
           narrowed(subview_at<D>(view, Kokkos::pair<Index, Index>(1, layout.extent[D])),
                    layout.without_first(D))) +
          ...);
}

template <class View>
struct AllSlices {
  View view;
  Layout layout;

  KOKKOS_FUNCTION void operator()(int /*only*/, Index& wrong) const {
    wrong += misplaced_in_chains(view, view.data(), layout) +
             misplaced_in_each_dimension(view, view.data(), layout,
                                         std::make_index_sequence<View::rank()>());
  }
};

/// A view's own extents and strides are Kokkos's word, not the library's.
template <class Exec, class View>
void expect_all_slices(const View& view) {
  Layout layout{View::rank(), 0, {}, {}};
  for (int d = 0; d < layout.rank; ++d) {
    layout.extent[d] = view.extent(d);
    layout.stride[d] = view.stride(d);
  }
  SCOPED_TRACE(testing::Message() << "extents " << testing::PrintToString(layout.extent)
                                  << ", strides " << testing::PrintToString(layout.stride));
  const AllSlices<View> slices{view, layout};
  Index wrong = -1;
  Kokkos::parallel_reduce("assay::test::slices", Kokkos::RangePolicy<Exec>(0, 1), slices, wrong);
  EXPECT_EQ(wrong, 0) << "in a kernel";
  if constexpr (detail::is_host<Exec>) {
    slices(0, wrong = 0);
    EXPECT_EQ(wrong, 0) << "on the host";
  }
}

template <class Exec, class T, std::size_t... D>
void expect_random_shapes(std::index_sequence<D...> /*dimensions*/) {
  constexpr int rank = sizeof...(D);
  using Data = typename detail::Dynamic<T, rank>::type;
  std::minstd_rand random(rank);
  for (int round = 0; round < 3; ++round) {
    const std::size_t extent[] = {(static_cast<void>(D), 2 + random() % (rank > 5 ? 2 : 4))...};
    const ViewOn<T*, Exec> flat("assay::test::flat", (extent[D] * ...));
    const auto shaped = reshape<Data>(flat, extent[D]...);
    const ViewOn<Data, Exec> expected(flat.data(), extent[D]...);
    ASSERT_EQ(shaped.data(), flat.data());
    ASSERT_TRUE(((shaped.extent(D) == extent[D] && shaped.stride(D) == expected.stride(D)) && ...));
    expect_all_slices<Exec>(shaped);
  }
}

template <class Exec, class T, std::size_t... Below>
void expect_ranks(std::index_sequence<Below...> /*ranks*/) {
  (expect_random_shapes<Exec, T>(std::make_index_sequence<Below + 1>()), ...);
}

ASSAY_TEST_SUITE(Slices, BackendsAndReals);

TYPED_TEST(Slices, OfRandomShapesOfRanksOneToEight) {
  expect_ranks<typename TypeParam::Exec, typename TypeParam::T>(std::make_index_sequence<8>());
}

TYPED_TEST(Slices, OfSixDimensionsInEveryChain) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const ViewOn<T*, Exec> flat("assay::test::flat", 5040);
  expect_all_slices<Exec>(reshape<T******>(flat, 7, 6, 5, 4, 3, 2));
}

TYPED_TEST(Slices, OfPaddedLeftStridedAndConstViews) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const ViewOn<T***, Exec> padded(Kokkos::view_alloc(Kokkos::AllowPadding, "assay::test::padded"),
                                  3, 4, 67);
  expect_all_slices<Exec>(padded);
  const ViewOn<const T***, Exec, Kokkos::LayoutLeft> left(padded.data(), 3, 4, 5);
  expect_all_slices<Exec>(left);
  const ViewOn<T***, Exec, Kokkos::LayoutStride> strided(padded.data(),
                                                         Kokkos::LayoutStride(3, 11, 4, 2, 5, 40));
  expect_all_slices<Exec>(strided);
}

}  // namespace
}  // namespace assay::test
