// What users' own rows need of a reference beyond ours: any rank, a view of expected values, and a
// tolerance.

#include "assay/bench.hpp"
#include "support/backends.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

struct Plane {
  double factor = 1;
  KOKKOS_FUNCTION double operator()(Index i, Index j) const {
    return factor * static_cast<double>(1 + 10 * i + j);
  }
};

template <class Exec>
struct Grids {
  Kokkos::View<double**, Kokkos::LayoutLeft, Exec> out{"out", 3, 5};
  Kokkos::View<double**, Kokkos::LayoutRight, Exec> right{"right", 3, 5};
};

template <class Data, class Reference>
suite::Fault outcome(const Reference& reference, Data& data, const bench::RunVariant& run) {
  const bench::Trial trial = reference(data, run);
  trial.poison();
  trial.run();
  return trial.check();
}

ASSAY_TEST_SUITE(References, Backends);

TYPED_TEST(References, CompareAnyRankAndLayoutWithinTheTolerance) {
  using Data = Grids<TypeParam>;
  Data data;
  suite::fill<TypeParam>(data.right, Plane());
  const auto writing = [&](double factor) {
    return [&data, factor] { return suite::fill<TypeParam>(data.out, Plane{factor}), 0.0; };
  };
  const auto exactly = bench::writes<TypeParam>(&Data::out, &Data::right);
  const auto nearly = bench::writes<TypeParam>(&Data::out, Plane(), 1e-6);
  EXPECT_EQ(outcome(exactly, data, writing(1)), std::nullopt);
  EXPECT_THAT(outcome(exactly, data, writing(1 + 1e-7)), Optional(HasSubstr("0 of 15")));
  EXPECT_EQ(outcome(nearly, data, writing(1 + 1e-7)), std::nullopt);
  EXPECT_THAT(outcome(nearly, data, writing(1 - 1e-5)), Optional(HasSubstr("0 of 15")));
  EXPECT_THAT(outcome(nearly, data, [] { return 0.0; }), Optional(HasSubstr("index 0 is nan")));
  const auto spoiling_one = [&] {
    writing(1)();
    Kokkos::deep_copy(Kokkos::subview(data.out, 1, 2), 0);
    return 0.0;
  };
  EXPECT_THAT(outcome(exactly, data, spoiling_one),
              Optional(HasSubstr("index 7 is 0, expected 13")));
}

TEST(ReturnedValue, MayBeOffByTheToleranceAlone) {
  int data = 0;
  EXPECT_EQ(outcome(bench::returns(100, 0.01), data, [] { return 100.9; }), std::nullopt);
  EXPECT_NE(outcome(bench::returns(100, 0.01), data, [] { return 101.1; }), std::nullopt);
  EXPECT_NE(outcome(bench::returns(HUGE_VAL, 0.01), data, [] { return 1.0; }), std::nullopt);
}

}  // namespace
}  // namespace assay::test
