// The kernels that HIP and SYCL get, called directly, so that every backend tests them. A host's
// teams of one thread or a few also show that they depend on no team's size.

#include <assay/pack_reduce.hpp>
#include <assay/reduce.hpp>
#include <assay/scan.hpp>

#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/models.hpp"
#include "support/team_results.hpp"

namespace assay::test {
namespace {

/// The sums of a matrix whose terms are `values`, row after row or else column after column.
template <class Exec>
void expect_sums_in_teams(Index rows, Index length, bool is_interleaved) {
  SCOPED_TRACE(testing::Message() << rows << " x " << length << ", interleaved " << is_interleaved);
  const auto values = rough_values<double>(rows * length);
  const auto matrix = to_device<Exec>(values);
  const auto out = to_device<Exec>(std::vector<double>(rows + 1, -1));
  const Index row_stride = is_interleaved ? 1 : length;
  const Index term_stride = is_interleaved ? rows : 1;
  const detail::MatrixRows<double, detail::Strided<const double>> terms{
      {{matrix.data(), term_stride}, row_stride}, length, rows};
  detail::sum_rows_in_teams<double>(Exec(), terms, out.data());
  EXPECT_THAT(out, Holds(tabulate<double>(rows + 1, [&](Index row) {
                if (row == rows) return -1.0;
                return reproducible_model(tabulate<double>(
                    length, [&](Index k) { return values[row * row_stride + k * term_stride]; }));
              })));
}

template <class Exec, bool Exclusive, class T, class Op>
std::vector<T> scanned_in_teams(const std::vector<T>& values, Op op, detail::Carry<T> seed = {}) {
  const auto view = to_device<Exec>(values);
  detail::scan_in_teams(Exec(), detail::ScanProblem<T, const T*, T*, Op, Exclusive>{
                                    view.data(), view.data(), std::ssize(values), op, seed});
  return to_host(view);
}

/// Scans a matrix in place, whose values lie row after row or else column after column, and expects
/// `model(row)` in each row. The value after the matrix must stay.
template <class Exec, Order O, class T, class Op, class Model>
void expect_row_scans_in_teams(std::vector<T> values, Index rows, bool is_interleaved, Op op,
                               const Model& model) {
  const Index length = (std::ssize(values) - 1) / rows;
  SCOPED_TRACE(testing::Message() << rows << " x " << length << ", interleaved " << is_interleaved);
  const auto matrix = to_device<Exec>(values);
  const Index row_stride = is_interleaved ? 1 : length;
  const Index stride = is_interleaved ? rows : 1;
  const detail::RowsOf<detail::Strided<T>> both{{matrix.data(), stride}, row_stride};
  detail::scan_rows_in_teams<O>(
      Exec(), detail::RowScans<T, detail::Strided<T>, detail::Strided<T>, Op>{both, both, rows,
                                                                              length, op});
  for (Index row = 0; row < rows; ++row) {
    const auto at = [&](Index k) -> T& { return values[row * row_stride + k * stride]; };
    const std::vector<T> results = model(tabulate<T>(length, at));
    for (Index k = 0; k < length; ++k) at(k) = results[k];
  }
  EXPECT_THAT(matrix, Holds(values));
}

ASSAY_TEST_SUITE(GpuKernels, Backends);

TYPED_TEST(GpuKernels, SumRowsOfEveryShapeWithTheModelsBits) {
  for (const bool is_interleaved : {false, true}) {
    for (const Index length : {0, 1, 3, 17, 32, 33, 256, 257, 1024, 1025, 3073, 8192, 8193}) {
      for (const Index rows : {0, 1, 3, 33})
        expect_sums_in_teams<TypeParam>(rows, length, is_interleaved);
    }
    expect_sums_in_teams<TypeParam>(1025, 2, is_interleaved);
    expect_sums_in_teams<TypeParam>(2, 600'011, is_interleaved);
  }
}

/// Slabs that are short, that fill a tile, and that are long, each in a few windows or in one.
TYPED_TEST(GpuKernels, SumInterleavedSlabsWithTheModelsBits) {
  using Exec = TypeParam;
  constexpr std::pair<Index, Index> shapes[] = {{9001, 2},    {1000, 72},  {130, 512}, {50, 1023},
                                                {33, 1024},   {40, 1152},  {19, 2305}, {7, 9217},
                                                {2, 300'001}, {1100, 5000}};
  for (const auto& shape : shapes) {
    const Index slabs = shape.first, length = shape.second;
    const auto values = rough_values<double>(slabs * length);
    const auto memory = to_device<Exec>(values);
    const ViewOn<double**, Exec, Kokkos::LayoutLeft> view(memory.data(), slabs, length);
    const auto elements = detail::unravel<std::uint32_t>(view, detail::shape_of(view));
    using Term = detail::ElementTerm<double, std::remove_const_t<decltype(elements)>>;
    const auto out = to_device<Exec>(std::vector<double>(2, -1));
    detail::sum_slabs<double, detail::KokkosTeams>(
        Exec(), detail::OneRow<Term>{{elements}, slabs * length}, out.data());
    sum<Order::reproducible>(Exec(), view, assay::subview(out, 1));
    const std::vector<double> terms = tabulate<double>(
        slabs * length, [&](Index k) { return values[k / length + k % length * slabs]; });
    EXPECT_THAT(out, Holds(std::vector<double>(2, reproducible_model(terms))))
        << slabs << " x " << length;
  }
}

/// Team number t adds all terms from t on. A product is no stored term.
template <class Exec, class Term>
struct SumByMembers {
  Term term;
  Index length;

  KOKKOS_FUNCTION double operator()(const Team<Exec>& team) const {
    return detail::team_sum_by_members<double>(team, term, team.league_rank(), length);
  }
};

TYPED_TEST(GpuKernels, SumInATeamWithTheModelsBits) {
  using Exec = TypeParam;
  for (const Index length : {2, 5, 35, 128, 1025, 5000, 40'001}) {
    SCOPED_TRACE(length);
    const auto values = rough_values<double>(length);
    const auto terms = to_device<Exec>(values);
    const auto from_each_start = [&](const std::vector<double>& all) {
      return tabulate<double>(3, [&](Index first) {
        return reproducible_model(std::vector<double>(all.begin() + first, all.end()));
      });
    };
    using Stored = detail::ElementTerm<double, const double*>;
    using Product = detail::ProductTerm<double, const double*, const double*>;
    expect_in_every_thread<Exec>(from_each_start(values),
                                 SumByMembers<Exec, Stored>{{terms.data()}, length});
    expect_in_every_thread<Exec>(from_each_start(products(values, values)),
                                 SumByMembers<Exec, Product>{{terms.data(), terms.data()}, length});
  }
}

/// Sums packs that are larger than a small team's room for a broadcast. Lane j of term k is k + j.
template <class Exec>
struct SumPacksByMembers {
  using Wide = Pack<double, 16>;

  struct Term {
    KOKKOS_FUNCTION Wide operator()(Index k) const {
      return iota<double, 16>(static_cast<double>(k));
    }
  };

  KOKKOS_FUNCTION double operator()(const Team<Exec>& team) const {
    return reduce_sum(detail::team_sum_by_members<Wide>(team, Term(), 0, 100));
  }
};

TYPED_TEST(GpuKernels, SumLargeValuesInATeamOfAnySize) {
  expect_in_every_thread<TypeParam>(std::vector<double>{16 * 4950 + 100 * 120},
                                    SumPacksByMembers<TypeParam>());
}

TYPED_TEST(GpuKernels, ScanWithTheModelsBits) {
  using Shape = detail::ScanShape<double>;
  constexpr int batch = Shape::tile * Shape::tiles_per_batch;
  for (const int length :
       {1, Shape::run + 1, Shape::group + 1, Shape::tile / 2, Shape::tile / 2 + 1, Shape::tile,
        Shape::tile + 1, batch, 2 * batch + Shape::tile + 5}) {
    SCOPED_TRACE(length);
    const auto values = rough_values<double>(length);
    EXPECT_THAT((scanned_in_teams<TypeParam, false>(values, Plus())), Holds(scan_model(values)));
    EXPECT_THAT((scanned_in_teams<TypeParam, true>(values, Plus(), detail::Carry(0.1))),
                Holds(scan_model<double>(values, 0.1)));
  }
}

TYPED_TEST(GpuKernels, ScanKeepsTheOrderOfOperands) {
  using Shape = detail::ScanShape<Affine>;
  const auto maps = affine_maps(Index{2} * Shape::tile * Shape::tiles_per_batch + Shape::tile + 5);
  EXPECT_THAT((scanned_in_teams<TypeParam, false>(maps, Compose())),
              Holds(scanned(maps, Compose())));
}

TYPED_TEST(GpuKernels, ScanRowsOfEveryShapeWithTheModelsBits) {
  using Shape = detail::ScanShape<double>;
  constexpr Index two_batches = Index{2} * Shape::tile * Shape::tiles_per_batch;
  // The tallest has so many rows that a GPU's patches are as tall as they can be.
  constexpr std::pair<Index, Index> shapes[] = {
      {1, 1},    {3, 2},      {257, 1},     {300, 5},
      {65, 16},  {70, 17},    {9, 129},     {1, 1024},
      {2, 1025}, {5000, 200}, {70'001, 17}, {3, two_batches + Shape::tile + 5}};
  for (const bool is_interleaved : {false, true}) {
    for (const auto& [rows, length] : shapes) {
      expect_row_scans_in_teams<TypeParam, Order::reproducible>(
          rough_values<double>(rows * length + 1), rows, is_interleaved, Plus(),
          [](const std::vector<double>& row) { return scan_model(row); });
      expect_row_scans_in_teams<TypeParam, Order::serial>(
          affine_maps(rows * length + 1), rows, is_interleaved, Compose(),
          [](const std::vector<Affine>& row) { return scanned(row, Compose()); });
    }
  }
}

}  // namespace
}  // namespace assay::test
