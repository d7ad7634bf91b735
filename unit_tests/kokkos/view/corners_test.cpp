// The corners of a View: padding, conversions, comparisons, and what it says of itself.

#include <Kokkos_DynRankView.hpp>

#include <algorithm>
#include <utility>

#include "kokkos/support/shape.hpp"

namespace assay::test::view {
namespace {

template <class Exec, class Layout>
void check_padding(Case& c) {
  using View = Kokkos::View<double**, Layout, Exec>;
  const Index rows = c.between("rows", 0, 300, {3, 0, 1, 17, 65}),
              columns = c.between("columns", 0, 300, {3, 0, 1, 17, 65});
  const std::string label = "assay::test::padded";
  c.known_defect("empty-padded-view-has-a-span", rows == 0 || columns == 0);
  const View view(Kokkos::view_alloc(label, Kokkos::AllowPadding, Kokkos::WithoutInitializing),
                  rows, columns);
  const Shape shape = shape_of(view);
  expect_equal("the extents", shape.extents, {rows, columns});
  if (shape.size() == 0) return expect_count("the span of no elements", view.span(), 0);
  c.expect(static_cast<Index>(view.span()) >= shape.span(), "span() ends before the last element");
  std::vector<Index> offsets = shape.offsets();
  std::ranges::sort(offsets);
  c.expect(std::ranges::adjacent_find(offsets) == offsets.end(), "two elements share their memory");
  if (view.span_is_contiguous()) expect_count("a contiguous span", view.span(), shape.size());

  Kokkos::deep_copy(view, 2.5);
  const View plain("assay::test::plain", rows, columns);
  Kokkos::deep_copy(plain, view);
  expect_equal("a copy without padding", read_memory(c, plain.data(), shape.size()),
               std::vector(shape.size(), 2.5));
}

ASSAY_TEST_SUITE(KokkosViewCorners, Backends);

ASSAY_PROPERTY(KokkosViewCorners, PaddingChangesOnlyTheStrides, 60) {
  go_on_with(c, "layout",
             {{"right", check_padding<Exec, Kokkos::LayoutRight>},
              {"left", check_padding<Exec, Kokkos::LayoutLeft>}});
}

template <class Exec, class Layout, int Rank>
void check_dyn_rank_of_view(Case& c) {
  const Shape shape = draw_shape<Layout>(c, draw_extents(c, Rank, 500));
  const Kokkos::View<typename Stars<int, Rank>::Type, Layout, Exec> view("assay::test::converted",
                                                                         layout_of<Layout>(shape));
  const Kokkos::DynRankView<int, Layout, Exec> converted = view;
  expect_count("rank()", converted.rank(), Rank);
  c.expect(converted.data() == view.data(), "it has other memory");
  const Shape its = dyn_rank_shape(converted);
  c.known_defect("dynrankview-of-a-view-has-a-wrong-span",
                 std::is_same_v<Layout, Kokkos::LayoutRight>);
  expect_shape(its, shape);
  if (shape.size() > 0) expect_count("span()", converted.span(), view.span());
}

ASSAY_PROPERTY(KokkosViewCorners, ADynRankViewOfAViewHasItsShape, 100) {
  go_on_with(c, "view",
             {{"2_right", check_dyn_rank_of_view<Exec, Kokkos::LayoutRight, 2>},
              {"3_right", check_dyn_rank_of_view<Exec, Kokkos::LayoutRight, 3>},
              {"2_left", check_dyn_rank_of_view<Exec, Kokkos::LayoutLeft, 2>}});
}

ASSAY_PROPERTY(KokkosViewCorners, IsAssignableAndEqualAsItsExtentsAndMemorySay, 40) {
  using Matrix = Kokkos::View<int**, Kokkos::LayoutRight, Exec>;
  using Triples = Kokkos::View<int* [3], Kokkos::LayoutRight, Exec>;
  const Index rows = c.between("rows", 1, 100, {1, 4}), columns = c.one_of("columns", {3, 2, 4});
  Matrix matrix("assay::test::matrix", rows, columns);
  const Matrix twin("assay::test::twin", rows, columns);
  Triples triples;
  expect_count("is_assignable() to a fixed extent", Kokkos::is_assignable(triples, matrix),
               columns == 3);
  c.expect(Kokkos::is_assignable(matrix, triples), "is_assignable() refuses a fixed extent");
  c.expect(!Kokkos::is_assignable(matrix, typename Matrix::const_type(twin)),
           "is_assignable() drops a const");
  if (columns == 3) expect_shape(shape_of(Triples(matrix)), shape_of(matrix));
  expect_count("rank_dynamic()", Triples::rank_dynamic(), 1);
  expect_count("static_extent()", Triples::static_extent(1), 3);
  // Some versions round it up to 8 bytes.
  const auto in_words = [](std::size_t bytes) { return (bytes + 7) / 8; };
  const auto expect_room = [&](std::size_t bytes, Index elements) {
    c.expect(bytes >= elements * sizeof(int) && in_words(bytes) == in_words(elements * sizeof(int)),
             "required_allocation_size() is not the bytes of the elements");
  };
  expect_room(Matrix::required_allocation_size(rows, columns), rows * columns);
  expect_room(Triples::required_allocation_size(rows), rows * 3);

  c.expect(matrix == Matrix(Kokkos::view_wrap(matrix.data()), rows, columns),
           "a View differs from one of its memory and shape");
  c.expect(matrix != twin, "Views of different memory are equal");
  c.expect(matrix != Matrix(matrix.data(), rows, columns - 1),
           "Views of different extents are equal");
  c.expect(matrix.is_allocated() && !Matrix().is_allocated(), "is_allocated() is wrong");

  const Matrix owner = matrix;
  matrix.assign_data(twin.data());
  c.expect(matrix.data() == twin.data(), "assign_data() left the old memory");
  expect_shape(shape_of(matrix), shape_of(twin));
  expect_count("use_count() of the memory that it left", owner.use_count(), 1);
  expect_count("use_count() of the memory that it was given", twin.use_count(), 1);
}

ASSAY_PROPERTY(KokkosViewCorners, OrderDimensionsPacksThemInThatOrder, 60) {
  const std::vector<Index> extents = draw_extents(c, 3, 500);
  std::vector<int> fastest_first{0, 1, 2};
  for (Index turns = c.one_of("permutation", {0, 1, 2, 3, 4, 5}); turns > 0; --turns)
    std::ranges::next_permutation(fastest_first);
  Shape expected{extents, extents};
  Index stride = 1;
  for (const int d : fastest_first)
    expected.strides[d] = std::exchange(stride, stride * extents[d]);
  if (expected.size() == 0) c.discard();  // A stride of zero is not a layout's.
  const Kokkos::View<int***, Kokkos::LayoutStride, Exec> view(
      "assay::test::ordered",
      Kokkos::LayoutStride::order_dimensions(3, fastest_first.data(), extents.data()));
  expect_shape(shape_of(view), expected);
  expect_count("span()", view.span(), expected.size());
}

#ifdef KOKKOS_ENABLE_IMPL_MDSPAN
template <class Exec, class Layout>
void check_mdspan(Case& c) {
  using View = Kokkos::View<int***, Layout, Exec, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  if constexpr (requires(View view) { view.to_mdspan(); }) {
    const Shape shape = draw_shape<Layout>(c, draw_extents(c, 3, 500));
    if (shape.size() == 0) c.discard();  // An mdspan's strides must be positive.
    const Array<int> memory(c, shape.span(), 0);
    View view(memory.data(), layout_of<Layout>(shape));
    const auto span = view.to_mdspan();
    Shape its;
    for (int d = 0; d < 3; ++d) {
      its.extents.push_back(static_cast<Index>(span.extent(d)));
      its.strides.push_back(static_cast<Index>(span.stride(d)));
    }
    expect_shape(its, shape);
    const View again(span);
    c.expect(span.data_handle() == view.data() && again.data() == view.data(),
             "it has other memory");
    expect_shape(shape_of(again), shape);
  } else {
    c.discard();
  }
}

ASSAY_PROPERTY(KokkosViewCorners, ConvertsToAnMdspanAndBack, 100) {
  go_on_with(c, "layout",
             {{"right", check_mdspan<Exec, Kokkos::LayoutRight>},
              {"left", check_mdspan<Exec, Kokkos::LayoutLeft>},
              {"stride", check_mdspan<Exec, Kokkos::LayoutStride>}});
}
#endif

}  // namespace
}  // namespace assay::test::view
