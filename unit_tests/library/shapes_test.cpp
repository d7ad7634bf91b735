// Sums and scans of rows, in the shapes and layouts at which the kernels change.

#include <assay/reduce.hpp>
#include <assay/reshape.hpp>
#include <assay/scan.hpp>

#include <limits>

#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/models.hpp"

namespace assay::test {
namespace {

constexpr std::pair<Index, Index> matrix_shapes[] = {
    {0, 5},       {5, 0},     {1, 1},    {300, 3},  {3, 8},      {1100, 9},
    {7, 16},      {1030, 17}, {70, 32},  {9, 33},   {35, 64},    {3, 65},
    {70, 72},     {2, 129},   {3, 1024}, {3, 1025}, {5, 5000},   {8, 35'000},
    {1, 140'000}, {13, 137},  {21, 273}, {11, 544}, {9, 545},    {17, 4353},
    {3, 300'007}, {2, 1100},  {3, 4352}, {7, 1089}, {11'300, 35}};

/// A matrix with the given rows. Strided views take the same kernels as those of either layout.
template <class Exec, class T, class Layout>
ViewOn<T**, Exec, Layout> matrix_of(const std::vector<T>& by_rows, Index rows, Index length) {
  const ViewOn<T**, Exec, Layout> matrix("assay::test::matrix", rows, length);
  const auto host = Kokkos::create_mirror_view(matrix);
  for (Index i = 0; i < rows * length; ++i) host(i / length, i % length) = by_rows[i];
  Kokkos::deep_copy(matrix, host);
  return matrix;
}

template <class T, class Model>
auto for_each_row(const std::vector<T>& by_rows, Index rows, Index length, const Model& model) {
  std::vector<T> results;
  for (Index row = 0; row < rows; ++row) {
    const std::vector<T> of_row =
        model(std::vector(by_rows.begin() + row * length, by_rows.begin() + (row + 1) * length));
    results.insert(results.end(), of_row.begin(), of_row.end());
  }
  return results;
}

template <class Exec, class Layout>
void expect_row_sums_of_every_shape() {
  using Row = std::vector<double>;
  for (const auto& [rows, length] : matrix_shapes) {
    SCOPED_TRACE(testing::Message() << rows << " rows of " << length);
    const Row rough = rough_values<double>(rows * length);
    const auto matrix = matrix_of<Exec, double, Layout>(rough, rows, length);
    const ViewOn<double*, Exec> out("assay::test::out", rows);
    Kokkos::deep_copy(out, -1);
    row_sums<Order::reproducible>(Exec(), matrix, out);
    EXPECT_THAT(out, Holds(for_each_row(rough, rows, length, [](const Row& row) {
                  return Row{reproducible_model(row)};
                })));
    const auto serial = [](const Row& row) { return Row{serial_model(row)}; };
    row_sums<Order::serial>(Exec(), matrix, out);
    EXPECT_THAT(out, Holds(for_each_row(rough, rows, length, serial)));

    const Row whole =
        tabulate<double>(rows * length, [&](Index i) { return std::round(rough[i]); });
    row_sums(Exec(), matrix_of<Exec, double, Layout>(whole, rows, length), out);
    EXPECT_THAT(out, Holds(for_each_row(whole, rows, length, serial)));
  }
}

template <class Exec, class Layout>
void expect_row_scans_of_every_shape() {
  using Row = std::vector<double>;
  for (const auto& [rows, length] : matrix_shapes) {
    SCOPED_TRACE(testing::Message() << rows << " rows of " << length);
    const auto laid_out = [r = rows, l = length]<class T>(const std::vector<T>& by_rows) {
      return matrix_of<Exec, T, Layout>(by_rows, r, l);
    };
    const Row rough = rough_values<double>(rows * length);
    const auto out = laid_out(Row(rough.size(), -1));
    row_scans<Order::reproducible>(Exec(), laid_out(rough), out);
    EXPECT_THAT(out, Holds(to_host(laid_out(for_each_row(
                         rough, rows, length, [](const Row& row) { return scan_model(row); })))));
    row_scans<Order::serial>(Exec(), laid_out(rough), out);
    EXPECT_THAT(out, Holds(to_host(laid_out(for_each_row(rough, rows, length, [](const Row& row) {
                  return scanned(row, std::plus());
                })))));

    const std::vector<Affine> maps = affine_maps(rows * length);
    const auto in_place = laid_out(maps);
    row_scans(Exec(), in_place, in_place, Compose());
    EXPECT_THAT(in_place,
                Holds(to_host(laid_out(for_each_row(maps, rows, length, [](const auto& row) {
                  return scanned(row, Compose());
                })))));
  }
}

ASSAY_TEST_SUITE(Shapes, Backends);

TYPED_TEST(Shapes, RowSumsKeepTheirOrder) {
  expect_row_sums_of_every_shape<TypeParam, Kokkos::LayoutRight>();
  expect_row_sums_of_every_shape<TypeParam, Kokkos::LayoutLeft>();
}

TYPED_TEST(Shapes, ManyRowsOfSeveralBlocksKeepTheirOrder) {
  constexpr Index rows = 4100, length = 1025;
  const std::vector<float> rough = rough_values<float>(rows + 2 * length);
  // Each row starts one element after the last, so that a small array serves.
  const auto memory = to_device<TypeParam>(rough);
  const ViewOn<float**, TypeParam, Kokkos::LayoutStride> matrix(
      memory.data(), Kokkos::LayoutStride(rows, 1, length, 2));
  const ViewOn<float*, TypeParam> out("assay::test::out", rows);
  row_sums<Order::reproducible>(TypeParam(), matrix, out);
  EXPECT_THAT(out, Holds(tabulate<float>(rows, [&](Index row) {
                return reproducible_model(
                    tabulate<float>(length, [&](Index k) { return rough[row + 2 * k]; }));
              })));
}

TYPED_TEST(Shapes, RowScansKeepTheirOrder) {
  expect_row_scans_of_every_shape<TypeParam, Kokkos::LayoutRight>();
  expect_row_scans_of_every_shape<TypeParam, Kokkos::LayoutLeft>();
}

TYPED_TEST(Shapes, RowScansOfFloatsKeepTheirOrderWhereColumnsStartInsideASector) {
  for (const auto& [rows, length] : {std::pair<Index, Index>{67, 2300}, {40'001, 37}}) {
    SCOPED_TRACE(testing::Message() << rows << " rows of " << length);
    const std::vector<float> rough = rough_values<float>(rows * length);
    const auto in_place = matrix_of<TypeParam, float, Kokkos::LayoutLeft>(rough, rows, length);
    row_scans<Order::reproducible>(TypeParam(), in_place, in_place);
    const auto expected =
        for_each_row(rough, rows, length, [](const auto& row) { return scan_model(row); });
    EXPECT_THAT(
        in_place,
        Holds(to_host(matrix_of<TypeParam, float, Kokkos::LayoutLeft>(expected, rows, length))));
  }
}

TYPED_TEST(Shapes, AnOutputThatOverlapsIsRefusedAndOneThatInterleavesIsNot) {
  const TypeParam exec;
  const ViewOn<double**, TypeParam> table("table", 6, 6);
  Kokkos::deep_copy(table, 1);
  const auto columns = [&](int first, int end) {
    return Kokkos::subview(table, Kokkos::ALL, Kokkos::pair(first, end));
  };
  const auto column = [&](int number) { return Kokkos::subview(table, Kokkos::ALL, number); };
  EXPECT_REFUSED(row_sums(exec, columns(0, 5), column(4)), "must lie apart from the matrix");
  EXPECT_REFUSED(row_sums(exec, table, Kokkos::subview(table, 2, Kokkos::ALL)), "overlap");
  EXPECT_REFUSED(row_scans(exec, columns(0, 3), columns(2, 5)), "the same elements or lie apart");
  EXPECT_REFUSED(row_scans(exec, columns(0, 3), columns(4, 6)), "is 6x3 and 'table' is 6x2");
  row_scans(exec, columns(0, 2), columns(2, 4));
  row_sums(exec, columns(0, 5), column(5));
  EXPECT_THAT(Kokkos::subview(table, 5, Kokkos::ALL), Holds<double>({1, 1, 1, 2, 1, 6}));
}

TYPED_TEST(Shapes, TwoComponentsOfOneFieldLieApart) {
  const ViewOn<double***, TypeParam, Kokkos::LayoutRight> field("field", 2, 3, 4);
  Kokkos::deep_copy(field, 1);
  const auto component = [&](int c, int first) {
    return Kokkos::subview(field, Kokkos::ALL, Kokkos::pair(first, first + 2), c);
  };
  row_scans(TypeParam(), component(0, 0), component(1, 1));
  EXPECT_THAT(Kokkos::subview(field, 1, 2, Kokkos::ALL), Holds<double>({1, 2, 1, 1}));
  EXPECT_REFUSED(row_scans(TypeParam(), component(1, 0), component(1, 1)), "overlap");
}

TYPED_TEST(Shapes, TheTrueLengthLeavesOutTheSpareLanes) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto memory =
      to_device<TypeParam>(std::vector<double>{1, 2, 3, 4, 5, 6, 7, nan, 1, 1, 1, 1, 1, 1, 1, nan});
  const auto columns = repack<4>(reshape<double**>(memory, 2, 8));
  const auto first = scalarize(assay::subview(columns, 0), 7);
  const TypeParam exec;
  EXPECT_EQ(sum(exec, first), 28);
  EXPECT_EQ(sum<Order::serial>(exec, first), 28);
  EXPECT_EQ(sum<Order::reproducible>(exec, scalarize(columns, 7)), 35);
  EXPECT_EQ(sum<Order::exact>(exec, scalarize(columns, 7)), 35);
  EXPECT_REFUSED(scalarize(columns, 9), "<= 8, not [0, 9)");
}

}  // namespace
}  // namespace assay::test
