#include <set>

#include "native/atomics.hpp"
#include "native/native.hpp"
#include "support/atomics.hpp"

namespace assay::test {
namespace {

ASSAY_TEST_SUITE(AtomicRows, Backends);

TYPED_TEST(AtomicRows, MoveToFreshCellsBeforeEveryRunAndComeRound) {
  using Add = suite::AtomicAdd;
  suite::AtomicData<int, TypeParam> data(64, 32);
  std::set<const int*> places;
  for (Index run = 0; run < suite::atomic_places + 2; ++run) {
    data.reset();
    Kokkos::parallel_for("assay::test::atomics", detail::Range<TypeParam>(0, 64),
                         suite::AtomicLoop<int, Add, suite::KokkosAtomics>{data.view()});
    places.insert(data.view().cells);
  }
  EXPECT_EQ(std::ssize(places), suite::atomic_places);
  EXPECT_EQ(suite::audit(Add::kind, data.record(Add::operand)), std::nullopt);
}

ASSAY_TEST_SUITE(NativeAtomics, Backends);

TYPED_TEST(NativeAtomics, OnIntegersAndReals) {
  if constexpr (detail::is_host<TypeParam> || bench::Native<TypeParam>::exists) {
    expect_all_operations<TypeParam, bench::NativeAtomics, int, double>();
    expect_atomic<TypeParam, int, suite::AtomicMin, bench::NativeAtomics>(20'000);
    expect_atomic<TypeParam, double, suite::AtomicMin, bench::NativeAtomics>(20'000);
    expect_atomic<TypeParam, double, suite::AtomicSub, bench::NativeAtomics>(20'000);
  } else {
    GTEST_SKIP() << "Assay has no native atomics for " << TypeParam::name();
  }
}

}  // namespace
}  // namespace assay::test
