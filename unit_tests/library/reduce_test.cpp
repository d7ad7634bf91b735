#include <assay/reduce.hpp>
#include <assay/subview.hpp>

#include <limits>

#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/models.hpp"

namespace assay::test {
namespace {

ASSAY_TEST_SUITE(Reduce, BackendsAndReals);

TYPED_TEST(Reduce, FastSumsOfWholeNumbersAreExact) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const auto numbers = to_device<Exec>(tabulate<T>(300, [](Index i) { return i + 1; }));
  EXPECT_EQ(sum(Exec(), numbers), 45'150);
  EXPECT_EQ(dot(Exec(), numbers, numbers), 9'045'050);
  const ViewOn<double*, Exec> sums("assay::test::sums", 3);
  row_sums(Exec(), ViewOn<T**, Exec>(numbers.data(), 3, 100), sums);
  EXPECT_THAT(sums, Holds<double>({5050, 15'050, 25'050}));
}

TYPED_TEST(Reduce, TheBitsDependOnNeitherShapeNorLayoutNorPacks) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const auto values = rough_values<T>(40 * 96);
  const T expected = reproducible_model(values);
  const auto flat = to_device<Exec>(values);
  const ViewOn<T**, Exec> matrix(flat.data(), 40, 96);
  EXPECT_EQ(sum<Order::reproducible>(Exec(), matrix), expected);
  EXPECT_EQ(sum<Order::reproducible>(Exec(), repack<3>(flat)), expected);
  EXPECT_EQ(sum<Order::reproducible>(Exec(), repack<16>(matrix)), expected);

  const ViewOn<T**, Exec, Kokkos::LayoutLeft> left("assay::test::left", 40, 96);
  Kokkos::deep_copy(left, matrix);
  EXPECT_EQ(sum<Order::reproducible>(Exec(), left), expected);
  EXPECT_EQ(dot<Order::reproducible>(Exec(), left, matrix),
            reproducible_model(products(values, values)));
}

TYPED_TEST(Reduce, GapsNeverCount) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const auto cells = to_device<Exec>(tabulate<T>(50 * 8, [](Index i) {
    return i % 8 < 4 ? static_cast<T>(i % 8 + 1) : std::numeric_limits<T>::quiet_NaN();
  }));
  const ViewOn<T**, Exec> matrix(cells.data(), 50, 8);
  const auto padded = subview_at<1>(matrix, Kokkos::pair(0, 4));
  EXPECT_EQ(sum(Exec(), padded), 500);
  EXPECT_EQ(sum(Exec(), subview_at<1>(padded, 2)), 150);

  const ViewOn<T**, Exec> out("assay::test::out", 50, 2);
  row_sums(Exec(), repack<2>(padded), subview_at<1>(out, 1));
  EXPECT_THAT(out, Holds(tabulate<T>(100, [](Index i) { return i % 2 * 10; })));
}

TYPED_TEST(Reduce, RefusesShapesThatDiffer) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const ViewOn<T**, Exec> wide("wide", 2, 3), tall("tall", 3, 2);
  EXPECT_REFUSED(dot(Exec(), wide, tall), "same shape, but 'wide' is 2x3 and 'tall' is 3x2");
  const ViewOn<T*, Exec> out("out", 3);
  EXPECT_REFUSED(row_sums(Exec(), wide, out), "'wide' has 2 rows and 'out' has 3 elements");
}

}  // namespace
}  // namespace assay::test
