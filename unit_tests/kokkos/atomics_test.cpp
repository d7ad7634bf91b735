#include <assay/backend/bench/native_atomics.hpp>
#include <assay/backend/spaces.hpp>

#include <set>

#include "families/atomic_data.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

constexpr Index operations = 20'000;

template <class Exec, class T, class Op, class Atomics>
void expect_atomic(Index count) {
  for (const Index addresses : {Index{1}, Index{32}, count}) {
    const perf::AtomicData<T, Exec> data(count, addresses);
    Kokkos::parallel_for("assay::test::atomics", detail::Range<Exec>(0, count),
                         perf::AtomicLoop<T, Op, Atomics>{data.view()});
    EXPECT_EQ(perf::audit(Op::kind, data.record(Op::operand)), std::nullopt)
        << Op::name << " of " << sizeof(T) << "-byte values at " << addresses << " addresses";
  }
}

template <class Exec, class Atomics, class... T>
void expect_all_operations() {
  (expect_atomic<Exec, T, perf::AtomicAdd, Atomics>(operations), ...);
  (expect_atomic<Exec, T, perf::AtomicExchange, Atomics>(100'000), ...);
  (expect_atomic<Exec, T, perf::AtomicMax, Atomics>(operations), ...);
  // Its cost grows with the square of the threads that contend.
  (expect_atomic<Exec, T, perf::AtomicCas, Atomics>(backend::is_host<Exec> ? operations : 2000),
   ...);
}

template <class Exec, class T>
std::vector<T> extremes() {
  const auto cells = to_device<Exec>(std::vector<T>{0, 0});
  Kokkos::parallel_for(
      "assay::test::extremes", Kokkos::RangePolicy<Exec>(0, 1000), KOKKOS_LAMBDA(int i) {
        Kokkos::atomic_min(&cells(0), static_cast<T>(i - 499.5));
        Kokkos::atomic_max(&cells(1), static_cast<T>(i - 499.5));
      });
  return to_host(cells);
}

template <class Exec, class T>
Kokkos::complex<T> complex_sum() {
  const ViewOn<Kokkos::complex<T>*, Exec> cell("assay::test::cell", 1);
  Kokkos::parallel_for(
      "assay::test::complex", Kokkos::RangePolicy<Exec>(0, 4096),
      KOKKOS_LAMBDA(int /*i*/) { Kokkos::atomic_add(&cell(0), Kokkos::complex<T>(1, -2)); });
  return to_host(cell)[0];
}

ASSAY_TEST_SUITE(KokkosAtomics, Backends);

TYPED_TEST(KokkosAtomics, OnSignedIntegers) {
  expect_all_operations<TypeParam, perf::KokkosAtomics, int, long, long long>();
}

TYPED_TEST(KokkosAtomics, OnUnsignedIntegers) {
  expect_all_operations<TypeParam, perf::KokkosAtomics, unsigned, unsigned long,
                        unsigned long long>();
}

TYPED_TEST(KokkosAtomics, OnReals) {
  expect_all_operations<TypeParam, perf::KokkosAtomics, float, double>();
}

TYPED_TEST(KokkosAtomics, MinAndMaxCrossZero) {
  EXPECT_THAT((extremes<TypeParam, float>()), Holds<float>({-499.5, 499.5}));
  EXPECT_THAT((extremes<TypeParam, double>()), Holds<double>({-499.5, 499.5}));
}

TYPED_TEST(KokkosAtomics, AddComplexNumbers) {
  EXPECT_EQ((complex_sum<TypeParam, float>()), Kokkos::complex<float>(4096, -8192));
  EXPECT_EQ((complex_sum<TypeParam, double>()), Kokkos::complex<double>(4096, -8192));
}

ASSAY_TEST_SUITE(AtomicRows, Backends);

TYPED_TEST(AtomicRows, MoveToFreshCellsBeforeEveryRunAndComeRound) {
  using Loop = perf::AtomicLoop<int, perf::AtomicAdd, perf::KokkosAtomics>;
  perf::AtomicData<int, TypeParam> data(64, 32);
  const perf::Trial trial = data.trial(
      [&] {
        Kokkos::parallel_for("assay::test::atomics", detail::Range<TypeParam>(0, 64),
                             Loop{data.view()});
      },
      [&] { return perf::audit(perf::AtomicAdd::kind, data.record(perf::AtomicAdd::operand)); });
  std::set<const int*> places;
  for (Index run = 0; run < perf::atomic_places + 2; ++run) {
    trial.reset();
    trial.run();
    places.insert(data.view().cells);
  }
  EXPECT_EQ(std::ssize(places), perf::atomic_places);
  EXPECT_EQ(trial.check(), std::nullopt);
}

ASSAY_TEST_SUITE(NativeAtomics, Backends);

TYPED_TEST(NativeAtomics, OnIntegersAndReals) {
  if constexpr (backend::is_host<TypeParam> || backend::is_cuda<TypeParam>) {
    expect_all_operations<TypeParam, backend::bench::NativeAtomics, int, double>();
  } else {
    GTEST_SKIP() << "Assay has no native atomics for " << TypeParam::name();
  }
}

}  // namespace
}  // namespace assay::test
