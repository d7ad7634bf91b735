// Every backend and thread count must give the bits of the same scalar models.

#include <assay/reduce.hpp>
#include <assay/scan.hpp>

#include <functional>
#include <limits>

#include "support/affine.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/models.hpp"
#include "support/scan_lengths.hpp"

namespace assay::test {
namespace {

template <class T>
std::vector<T> row_of(const std::vector<T>& matrix, Index row, Index length) {
  return {matrix.begin() + row * length, matrix.begin() + (row + 1) * length};
}

template <Order O, class Exec, class Matrix, class T = typename Matrix::non_const_value_type>
std::vector<T> sums_of_rows(const Matrix& matrix) {
  const auto out =
      to_device<Exec>(std::vector<T>(matrix.extent(0), std::numeric_limits<T>::quiet_NaN()));
  row_sums<O>(Exec(), matrix, out);
  return to_host(out);
}

template <class Exec, class Matrix, class T>
void expect_row_sums(const Matrix& matrix, const std::vector<T>& values) {
  const Index rows = matrix.extent(0), length = matrix.extent(1);
  EXPECT_THAT((sums_of_rows<Order::reproducible, Exec>(matrix)),
              Holds(tabulate<T>(
                  rows, [&](Index r) { return reproducible_model(row_of(values, r, length)); })));
  EXPECT_THAT(
      (sums_of_rows<Order::serial, Exec>(matrix)),
      Holds(tabulate<T>(rows, [&](Index r) { return serial_model(row_of(values, r, length)); })));
}

ASSAY_TEST_SUITE(KnownBits, Backends);

// The models run on the machine under test. These numbers are from another: the documented order in
// Python's floats on x86-64, and exact rational arithmetic.
TYPED_TEST(KnownBits, AreTheSameOnEveryMachine) {
  using Exec = TypeParam;
  const auto x = to_device<Exec>(rough_values<double>(100'003, 1));
  const auto y = to_device<Exec>(rough_values<double>(100'003, 2));
  EXPECT_EQ(sum<Order::reproducible>(Exec(), x), -0x1.7634fedcabf3ap+16);
  EXPECT_EQ(dot<Order::reproducible>(Exec(), x, y), 0x1.a02b39a7a4cd3p+37);
  EXPECT_EQ(sum<Order::exact>(Exec(), x), -0x1.7634fedcabf5ep+16);
  EXPECT_EQ(dot<Order::exact>(Exec(), x, y), 0x1.a02b39a7a4cd3p+37);
}

ASSAY_TEST_SUITE(Orders, BackendsAndReals);

TEST(OrderModels, DifferFromEachOtherOnTheTestsInputs) {
  const auto values = rough_values<double>(5000);
  EXPECT_NE(reproducible_model(values), serial_model(values));
  EXPECT_NE(scan_model(values), scanned(values, std::plus()));
}

TYPED_TEST(Orders, SumAndDotHaveTheModelsBits) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  for (const Index length :
       {0, 1, 31, 32, 33, 1023, 1024, 1025, 3000, 7169, 8192, 8193, 16'385, 114'689, 600'011}) {
    SCOPED_TRACE(length);
    const auto a = rough_values<T>(length, 1), b = rough_values<T>(length, 2);
    const auto x = to_device<Exec>(a), y = to_device<Exec>(b);
    EXPECT_EQ(sum<Order::reproducible>(Exec(), x), reproducible_model(a));
    EXPECT_EQ(sum<Order::serial>(Exec(), x), serial_model(a));
    EXPECT_EQ(dot<Order::reproducible>(Exec(), x, y), reproducible_model(products(a, b)));
    EXPECT_EQ(dot<Order::serial>(Exec(), x, y), serial_model(products(a, b)));
    EXPECT_EQ(dot<Order::reproducible>(Exec(), x, x), reproducible_model(products(a, a)));
  }
}

TYPED_TEST(Orders, ASumOfManyPartsHasTheModelsBits) {
  using Exec = typename TypeParam::Exec;
  // On a GPU, more partial sums than its last kernel loads at once.
  const auto values =
      rough_values<typename TypeParam::T>(detail::is_host<Exec> ? 1'500'007 : 70'000'001);
  EXPECT_EQ(sum<Order::reproducible>(Exec(), to_device<Exec>(values)), reproducible_model(values));
}

TYPED_TEST(Orders, RowSumsHaveTheModelsBitsInEveryLayout) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const std::pair<Index, Index> shapes[] = {{0, 5},   {3, 0},    {1, 1},    {67, 72},   {5003, 37},
                                            {9, 128}, {6, 1000}, {5, 1025}, {3, 40'001}};
  for (const auto& shape : shapes) {
    const Index rows = shape.first, length = shape.second;
    SCOPED_TRACE(testing::Message() << rows << " x " << length);
    const auto values = rough_values<T>(rows * length);
    const auto dense = to_device<Exec>(values);
    expect_row_sums<Exec>(ViewOn<const T**, Exec>(dense.data(), rows, length), values);

    const auto columns = to_device<Exec>(
        tabulate<T>(rows * length, [&](Index i) { return values[i % rows * length + i / rows]; }));
    expect_row_sums<Exec>(ViewOn<const T**, Exec, Kokkos::LayoutLeft>(columns.data(), rows, length),
                          values);

    const auto spread = to_device<Exec>(tabulate<T>(2 * rows * length, [&](Index i) {
      return i % 2 == 0 ? values[i / 2] : std::numeric_limits<T>::quiet_NaN();
    }));
    expect_row_sums<Exec>(ViewOn<const T**, Exec, Kokkos::LayoutStride>(
                              spread.data(), Kokkos::LayoutStride(rows, 2 * length, length, 2)),
                          values);
  }
}

TYPED_TEST(Orders, ScansHaveTheModelsBits) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  for (const Index length :
       {Index{1}, Index{1000}, Index{20'011}, Index{300'007}, long_scan<Exec, T>()}) {
    SCOPED_TRACE(length);
    const auto values = rough_values<T>(length);
    const auto in = to_device<Exec>(values);
    const ViewOn<T*, Exec> out("assay::test::out", length);
    inclusive_scan<Order::reproducible>(Exec(), in, out);
    EXPECT_THAT(out, Holds(scan_model(values)));
    exclusive_scan<Order::reproducible>(Exec(), in, out, T{3} / 7);
    EXPECT_THAT(out, Holds(scan_model<T>(values, T{3} / 7)));
    if (length > 100'000) continue;
    inclusive_scan<Order::serial>(Exec(), in, out);
    const auto in_order = scanned(values, std::plus());
    EXPECT_THAT(out, Holds(in_order));
    exclusive_scan<Order::serial>(Exec(), in, out, 0);
    EXPECT_THAT(out,
                Holds(tabulate<T>(length, [&](Index i) { return i == 0 ? 0 : in_order[i - 1]; })));
  }
}

}  // namespace
}  // namespace assay::test
