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
    Kokkos::parallel_for("assay::rows::kokkos",
                         default_team_policy(Backend(), rows, d.matrix.extent(1)),
                         TeamPerRow<double, KokkosReduction, Field<2, Layout>>{d.matrix, d.out});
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
}

template <class View>
struct AddGridPoint {
  View view;
  KOKKOS_FUNCTION void operator()(int i, int j, int k, double& sum) const { sum += view(i, j, k); }
};

/// `view_of(data)` is a view of rank 3 whose elements add up to `data.sum`.
template <class Data, class ViewOf>
void add_grid_sums(Family& family, const char* name, Index size, Index held, ViewOf view_of) {
  const auto operation =
      through_memory<Data>(name, "double", size, 8 * size, held, returns(&Data::sum));
  family.add(operation, variants::kokkos(), [view_of](const Data& d) {
    auto view = view_of(d);
    double sum = 0;
    Kokkos::parallel_reduce("assay::sum::grid", whole_of(view), AddGridPoint<decltype(view)>{view},
                            sum);
    return sum;
  });
  family.add(operation, variant_of(Order::fast, sum_spelling),
             [view_of](const Data& d) { return assay::sum(Backend(), view_of(d)); });
  family.add(operation, variant_of(Order::reproducible, ""), [view_of](const Data& d) {
    return assay::sum<Order::reproducible>(Backend(), view_of(d));
  });
}

/// A grid of SmallInput{0} with a halo, and the sum of its interior.
struct Interior {
  Extents<3> extents;
  Array<double> values;
  Index sum = 0;

  explicit Interior(Index size) : extents(extents_for<3>(size)) {
    const Halo halo{extents[0], extents[1], extents[2]};
    for (int& extent : extents) extent += 2;
    values = make_array<double>("assay::sum::grid", points_in(extents), SmallInput{0});
    for (Index line = 0; line < size; line += halo.nx) {
      const Index first = halo.outer_of(line);
      for (Index i = first; i < first + halo.nx; ++i) sum += SmallInput{0}(i);
    }
  }
};

/// Terms with full mantissas over 20 decades. The second half cancels the first, but for one term.
struct Spread {
  static constexpr double left_over = 0.1;

  struct Term {
    Index size;

    KOKKOS_FUNCTION double operator()(Index i) const {
      if (2 * i + 1 == size) return left_over;
      const Index pair = 2 * i < size ? i : size - 1 - i;
      const Index exponent = 1023 - 33 + noise(pair, 1, 20) % 67;
      const auto term = Kokkos::bit_cast<double>(exponent << 52 | noise(pair, 0, 52));
      return pair == i ? term : -term;
    }
  };

  Array<double> terms;

  explicit Spread(Index size) : terms(make_array<double>("assay::sum::spread", size, Term{size})) {}
};

void add_shapes(Family& family) {
  for (const Index width : {8, 32, 72, 128, 1000, 100'000, 16'000'000}) {
    const bool by_default = width == 8 || width == 100'000;
    add_width<Kokkos::LayoutRight>(family, width, by_default);
    add_width<Kokkos::LayoutLeft>(family, width, by_default);
  }

  using Flat = SumData<double, Backend>;
  const Extents<3> n = extents_for<3>(usual_size(family, 8, 16));
  const Index size = points_in(n);
  add_grid_sums<Flat>(family, "sum_left", size, 16 * size,
                      [n](const Flat& d) { return as_field<Kokkos::LayoutLeft>(d.a, n); });
  add_grid_sums<Interior>(family, "sum_interior", size, 9 * size, [](const Interior& d) {
    return interior_of(as_field(d.values, d.extents));
  });

  const Index odd_size = usual_size(family, 8, 8) | 1;
  family.add(through_memory<Spread>("sum_spread", "double", odd_size, 8 * odd_size, 8 * odd_size,
                                    returns(Spread::left_over)),
             variant_of(Order::exact, ""),
             [](const Spread& d) { return assay::sum<Order::exact>(Backend(), d.terms); });
}

}  // namespace assay::bench::reduce
