#include "support/atomics.hpp"
#include "support/backends.hpp"
#include "support/matchers.hpp"

namespace assay::test {
namespace {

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
  expect_all_operations<TypeParam, suite::KokkosAtomics, int, long, long long>();
}

TYPED_TEST(KokkosAtomics, OnUnsignedIntegers) {
  expect_all_operations<TypeParam, suite::KokkosAtomics, unsigned, unsigned long,
                        unsigned long long>();
}

TYPED_TEST(KokkosAtomics, OnReals) {
  expect_all_operations<TypeParam, suite::KokkosAtomics, float, double>();
}

TYPED_TEST(KokkosAtomics, MinAndMaxCrossZero) {
  EXPECT_THAT((extremes<TypeParam, float>()), Holds<float>({-499.5, 499.5}));
  EXPECT_THAT((extremes<TypeParam, double>()), Holds<double>({-499.5, 499.5}));
}

TYPED_TEST(KokkosAtomics, AddComplexNumbers) {
  EXPECT_EQ((complex_sum<TypeParam, float>()), Kokkos::complex<float>(4096, -8192));
  EXPECT_EQ((complex_sum<TypeParam, double>()), Kokkos::complex<double>(4096, -8192));
}

}  // namespace
}  // namespace assay::test
