#include "families/reduce/shapes.hpp"

#include <assay/reduce.hpp>

#include "families/add_native.hpp"
#include "families/mdrange/grid.hpp"
#include "families/reduce/row_data.hpp"

namespace assay::bench::reduce {

struct TermOfRow {
  Index length;
  KOKKOS_FUNCTION Index operator()(Index row, Index k) const {
    return SmallInput{0}(row * length + k);
  }
};

/// The matrix of RowData, in any layout.
template <class Layout>
struct LaidOut {
  Field<2, Layout> matrix;
  Array<double> out;
  ExpectedRowSums expected;

  LaidOut(Index rows, Index length)
      : matrix(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::rows::matrix"), rows,
               length),
        out(make_array<double>("assay::rows::out", rows, Poison<double>())),
        expected(expected_row_sums(rows, length)) {
    fill(matrix, TermOfRow{length});
  }
};

template <class Layout>
struct ThreadPerRow {
  Field<2, Layout> matrix;
  Array<double> out;

  KOKKOS_FUNCTION void operator()(Index row) const {
    double sum = 0;
    for (Index k = 0; k < static_cast<Index>(matrix.extent(1)); ++k) sum += matrix(row, k);
    out(row) = sum;
  }
};

/// What a user would write: a team for each row on a GPU, unless neighbouring threads can each take
/// one and still read neighbouring elements.
template <class Layout>
void sum_rows_in_kokkos(const LaidOut<Layout>& d) {
  const Index rows = std::ssize(d.out);
  if (on_host || (std::is_same_v<Layout, Kokkos::LayoutLeft> && rows >= 10'000)) {
    Kokkos::parallel_for("assay::rows::kokkos", detail::Range<Backend>(0, rows),
                         ThreadPerRow<Layout>{d.matrix, d.out});
  } else {
    Kokkos::parallel_for(
        "assay::rows::kokkos", default_team_policy(Backend(), rows, d.matrix.extent(1)),
        TeamPerRow<double, KokkosReduction, Store::in_single, Field<2, Layout>>{d.matrix, d.out});
  }
}

template <class Layout>
void add_width(Family& family, Index width, bool by_default) {
  using Data = LaidOut<Layout>;
  constexpr bool is_right = std::is_same_v<Layout, Kokkos::LayoutRight>;
  const std::string layout = is_right ? "right" : "left";
  const Index wanted = usual_size(family, 8, 10);
  const Index length = std::min(width, wanted);
  const Index rows = detail::ceil_div(wanted, length);
  const Index moved = 8 * rows * (length + 1);
  auto operation = through_memory<Data>("", "double", rows * length, moved, moved,
                                        writes(&Data::out, &Data::expected));
  operation.name.append("rows_").append(std::to_string(width)).append("_").append(layout);
  operation.inputs = made_from<Data>(rows, length);
  operation.point = {"rows_" + layout, "columns", static_cast<std::uint64_t>(width)};
  operation.by_default = by_default;
  family.add(operation, variants::kokkos(), sum_rows_in_kokkos<Layout>);
  if constexpr (is_right) {
    add_native(family, operation, [rows, length](auto& peers, const Data& d) {
      peers.row_sums(d.matrix.data(), rows, length, d.out.data());
    });
  }
  family.add(operation, variant_of(Order::fast, "assay::row_sums"),
             [](const Data& d) { row_sums(Backend(), d.matrix, d.out); });
  family.add(operation, variant_of(Order::reproducible, ""),
             [](const Data& d) { row_sums<Order::reproducible>(Backend(), d.matrix, d.out); });
  operation.by_default = false;
  family.add(operation, variant_of(Order::exact, ""),
             [](const Data& d) { row_sums<Order::exact>(Backend(), d.matrix, d.out); });
}

/// `view_of(data)` is a view of rank 3 whose elements add up to `data.sum`.
template <class Data, class ViewOf>
void add_grid_sums(Family& family, const char* name, Index size, Index held, ViewOf view_of) {
  const auto operation =
      through_memory<Data>(name, "double", size, 8 * size, held, returns(&Data::sum));
  family.add(operation, variants::kokkos(),
             [view_of](const Data& d) { return sum_over_mdrange(view_of(d)); });
  family.add(operation, variant_of(Order::fast, sum_spelling),
             [view_of](const Data& d) { return assay::sum(Backend(), view_of(d)); });
  family.add(operation, variant_of(Order::reproducible, ""), [view_of](const Data& d) {
    return assay::sum<Order::reproducible>(Backend(), view_of(d));
  });
}

/// Two grids with a halo, the sum of the first one's interior, and the dot product of both
/// interiors.
struct Interior {
  Extents<3> extents;
  Array<double> a, b;
  Index sum = 0;
  Index dot = 0;

  explicit Interior(Index size) : extents(extents_for<3>(size)) {
    const auto add_up = [](int nx, int ny, int nz) {
      const Halo halo{nx, ny, nz};
      return Totals::of_parts(Index{ny} * nz, [&](Totals& totals, Index first, Index end) {
        for (Index line = first; line < end; ++line) totals.add(halo.outer_of(line * nx), nx);
      });
    };
    const Totals totals = remembered(add_up, extents[0], extents[1], extents[2]);
    sum = totals.sum;
    dot = totals.dot;
    for (int& extent : extents) extent += 2;
    a = make_array<double>("assay::sum::grid", points_in(extents), SmallInput{0});
    b = make_array<double>("assay::dot::grid", points_in(extents), SmallInput{1});
  }

  template <class Layout>
  [[nodiscard]] auto interior(const Array<double>& grid) const {
    return interior_of(as_field<Layout>(grid, extents));
  }
};

template <class View>
struct AddProduct {
  View a, b;
  KOKKOS_FUNCTION void operator()(int i, int j, int k, double& sum) const {
    sum += a(i, j, k) * b(i, j, k);
  }
};

void add_interior_dots(Family& family, Index size, Index held) {
  using Layout = Kokkos::LayoutRight;
  auto operation = through_memory<Interior>("dot_interior", "double", size, 16 * size, held,
                                            returns(&Interior::dot));
  operation.by_default = !on_host;
  family.add(operation, variants::kokkos(), [](const Interior& d) {
    const AddProduct<decltype(d.interior<Layout>(d.a))> add{d.interior<Layout>(d.a),
                                                            d.interior<Layout>(d.b)};
    double sum = 0;
    Kokkos::parallel_reduce("assay::dot::grid", whole_of(add.a), add, sum);
    return sum;
  });
  family.add(operation, variant_of(Order::fast, sum_spelling), [](const Interior& d) {
    return assay::dot(Backend(), d.interior<Layout>(d.a), d.interior<Layout>(d.b));
  });
  family.add(operation, variant_of(Order::reproducible, ""), [](const Interior& d) {
    return assay::dot<Order::reproducible>(Backend(), d.interior<Layout>(d.a),
                                           d.interior<Layout>(d.b));
  });
}

/// A reproducible sum of a view in LayoutLeft, whose extents are `n` but for the one that is 0
/// there.
template <std::size_t Rank>
void add_transposing_sum(Family& family, const char* name, std::array<int, Rank> n) {
  using Flat = SumData<double, Backend>;
  int& free = *std::ranges::find(n, 0);
  free = 1;
  free = static_cast<int>(detail::ceil_div(usual_size(family, 8, 16), points_in(n)));
  const Index size = points_in(n);
  auto operation =
      through_memory<Flat>(name, "double", size, 8 * size, 16 * size, returns(&Flat::sum));
  operation.by_default = false;
  family.add(operation, variant_of(Order::reproducible, ""), [n](const Flat& d) {
    return assay::sum<Order::reproducible>(Backend(), as_field<Kokkos::LayoutLeft>(d.a, n));
  });
}

void add_shapes(Family& family) {
  for (const Index width : {5, 8, 32, 33, 72, 128, 137, 1000, 20'000, 100'000, 16'000'000}) {
    const bool by_default = width == 8 || width == 100'000;
    add_width<Kokkos::LayoutRight>(family, width, by_default);
    add_width<Kokkos::LayoutLeft>(family, width, by_default);
  }

  using Flat = SumData<double, Backend>;
  const Extents<3> n = extents_for<3>(usual_size(family, 8, 18));
  const Index size = points_in(n);
  add_grid_sums<Flat>(family, "sum_left", size, 16 * size,
                      [n](const Flat& d) { return as_field<Kokkos::LayoutLeft>(d.a, n); });
  add_grid_sums<Interior>(family, "sum_interior", size, 18 * size,
                          [](const Interior& d) { return d.interior<Kokkos::LayoutRight>(d.a); });
  add_grid_sums<Interior>(family, "sum_interior_left", size, 18 * size,
                          [](const Interior& d) { return d.interior<Kokkos::LayoutLeft>(d.a); });
  add_interior_dots(family, size, 18 * size);
  add_transposing_sum(family, "sum_left_n_72", Extents<2>{0, 72});
  add_transposing_sum(family, "sum_left_n_4_4_72", Extents<4>{0, 4, 4, 72});
  add_transposing_sum(family, "sum_left_n_2500", Extents<2>{0, 2500});
  add_transposing_sum(family, "sum_left_3_n", Extents<2>{3, 0});
}

}  // namespace assay::bench::reduce
