// A View of each rank and layout puts each element where its layout says.

#include <algorithm>
#include <numeric>

#include "kokkos/support/shape.hpp"

namespace assay::test::view {
namespace {

/// Numbers the elements from 1, with the last index running fastest.
template <class View>
struct NumberElements {
  View view;

  KOKKOS_FUNCTION void operator()(Index number) const {
    write(number, std::make_index_sequence<View::rank>());
  }

  template <std::size_t... D>
  KOKKOS_FUNCTION void write(Index number, std::index_sequence<D...> /*dimensions*/) const {
    int at[View::rank];
    Index rest = number;
    for (int d = View::rank - 1; d >= 0; rest /= view.extent_int(d--))
      at[d] = static_cast<int>(rest % view.extent_int(d));
    view(at[D]...) += static_cast<int>(number + 1);
  }
};

/// What a newly made View told of itself.
struct Made {
  Shape shape;
  const int* data;
  Index size, span;
  bool is_contiguous;
};

void check_fresh(Case& c, const Made& made, const Shape& expected, bool may_be_padded) {
  if (may_be_padded) {
    expect_equal("the extents", made.shape.extents, expected.extents);
    std::vector<Index> offsets = made.shape.offsets();
    std::ranges::sort(offsets);
    c.expect(std::ranges::adjacent_find(offsets) == offsets.end(), "two elements overlap");
  } else {
    expect_shape(made.shape, expected);
  }
  expect_equal("size()", made.size, expected.size());
  c.expect(made.span >= made.shape.span(), "span() ends before the last element");
  if (made.size > 0 && !may_be_padded && made.span == made.shape.span())
    expect_count("span_is_contiguous()", made.is_contiguous, made.span == made.size);
  expect_equal("the new elements", read_elements(c, made.data, made.shape),
               std::vector(made.size, 0));
}

template <class Exec, class Layout, int Rank>
void check_indexing(Case& c) {
  using View = Kokkos::View<typename Stars<int, Rank>::Type, Layout, Exec>;
  const Shape shape = draw_shape<Layout>(c, draw_extents(c, Rank, 3000));
  // Leaves memory that is not zero for the allocator to hand out again.
  static_cast<void>(Array<int>(c, shape.span(), unwritten));
  View view("assay::test::view", layout_of<Layout>(shape));
  bool may_be_padded = false;
  if constexpr (order_of<Layout> != Order::any && (Rank == 2 || Rank == 3)) {
    may_be_padded = c.flag("allow_padding");
    if (may_be_padded)
      view = View(Kokkos::view_alloc("assay::test::view", Kokkos::AllowPadding),
                  layout_of<Layout>(shape));
  }
  const Made made{shape_of(view), view.data(), static_cast<Index>(view.size()),
                  static_cast<Index>(view.span()), view.span_is_contiguous()};
  check_fresh(c, made, shape, may_be_padded);
  if (!may_be_padded) expect_shape(shape_of(View(view.data(), view.layout())), shape);

  Kokkos::parallel_for("assay::test::number", Range<Exec>(0, made.size),
                       NumberElements<View>{view});
  std::vector<int> numbers(made.size);
  std::iota(numbers.begin(), numbers.end(), 1);
  expect_equal("the elements", read_elements(c, made.data, made.shape), numbers);
}

template <class Exec, class Layout>
void check_any_rank(Case& c) {
  go_on_with(c, "rank",
             {{"1", check_indexing<Exec, Layout, 1>},
              {"2", check_indexing<Exec, Layout, 2>},
              {"3", check_indexing<Exec, Layout, 3>},
              {"4", check_indexing<Exec, Layout, 4>},
              {"5", check_indexing<Exec, Layout, 5>},
              {"6", check_indexing<Exec, Layout, 6>},
              {"7", check_indexing<Exec, Layout, 7>},
              {"8", check_indexing<Exec, Layout, 8>}});
}

ASSAY_TEST_SUITE(KokkosView, Backends);

ASSAY_PROPERTY(KokkosView, StartsAsZerosAndPutsElementsWhereItsLayoutSays, 700) {
  go_on_with(c, "layout",
             {{"right", check_any_rank<Exec, Kokkos::LayoutRight>},
              {"left", check_any_rank<Exec, Kokkos::LayoutLeft>},
              {"stride", check_any_rank<Exec, Kokkos::LayoutStride>}});
}

/// Works out an address, and touches no memory. Kokkos 5 does so in the type of the indices.
template <class Exec, class Layout>
void check_far_element(Case& c) {
  const Index rows = c.between("rows", 1, INT32_MAX, {3, 70'000, INT32_MAX});
  const Index columns = c.between("columns", 1, 100'000, {3, 70'000});
  const Shape shape = packed({rows, columns, 2}, order_of<Layout>);
  const Array<char> base(c, 1, 0);
  const Array<Index> offsets(c, 2, unwritten);
  const Unmanaged<char** [2], Exec, Layout> view(base.data(), layout_of<Layout>(shape));
  expect_count("size()", view.size(), shape.size());
  expect_shape(shape_of(view), shape);
  Index* const out = offsets.data();
  Kokkos::parallel_for(
      "assay::test::far", Range<Exec>(0, 1), KOKKOS_LAMBDA(Index /*only*/) {
        out[0] = &view(rows - 1, columns - 1, Index{1}) - view.data();
        out[1] = &Kokkos::subview(view, rows - 1, columns - 1, Kokkos::ALL)(Index{1}) - view.data();
      });
  expect_equal("the offsets of the last element, directly and through a subview", offsets.read(),
               std::vector(2, shape.span() - 1));
}

ASSAY_PROPERTY(KokkosView, ReachesOffsetsBeyond32Bits, 20) {
  go_on_with(c, "layout",
             {{"right", check_far_element<Exec, Kokkos::LayoutRight>},
              {"left", check_far_element<Exec, Kokkos::LayoutLeft>},
              {"stride", check_far_element<Exec, Kokkos::LayoutStride>}});
}

}  // namespace
}  // namespace assay::test::view
