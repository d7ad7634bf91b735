// This file is compiled with optimization and -ffp-contract=fast in every build type, and runs the
// ordered sums inlined into a function that may use fused multiply-add.

#include <gtest/gtest.h>
#include <assay/detail/sum_terms.hpp>

#include "support/models.hpp"
#include "support/views.hpp"

#ifdef __x86_64__
#define ASSAY_FUSING __attribute__((target("fma"), flatten, noinline))
#define ASSAY_CAN_FUSE (__builtin_cpu_supports("fma") != 0)
#else
#define ASSAY_FUSING __attribute__((flatten, noinline))
#define ASSAY_CAN_FUSE true
#endif

namespace assay::test {
namespace {

using Products = detail::ProductTerm<double, const double*, const double*>;

ASSAY_FUSING double multiply_add(double a, double b, double c) { return a * b + c; }
ASSAY_FUSING double fusable_serial(Products terms, int count) {
  return detail::serial_sum<double>(terms, 0, count);
}
ASSAY_FUSING double fusable_reproducible(Products terms, int count) {
  return detail::reproducible_sum<double>(terms, 0, count);
}

using Complex = Kokkos::complex<double>;

ASSAY_FUSING Complex fusable_product(const Complex& a, const Complex& b) {
  return detail::ProductTerm<Complex, const Complex*, const Complex*>{&a, &b}(0);
}

TEST(FusedMultiplyAdd, ChangesNoOrderedSum) {
  if (!ASSAY_CAN_FUSE) GTEST_SKIP() << "this CPU has no fused multiply-add";
  const volatile double third = 1.0 / 3;
  if (multiply_add(third, 3, -1) == 0) GTEST_SKIP() << "this compiler does not fuse";
  for (unsigned seed = 1; seed <= 20; ++seed) {
    const auto a = rough_values<double>(300, seed), b = rough_values<double>(300, 100 + seed);
    EXPECT_EQ(fusable_serial({a.data(), b.data()}, 300), serial_model(products(a, b)));
    EXPECT_EQ(fusable_reproducible({a.data(), b.data()}, 300), reproducible_model(products(a, b)));
    const Complex product = fusable_product({a[0] / 3, a[1] / 3}, {b[0], b[1]});
    EXPECT_EQ(product.real(), rounded(a[0] / 3 * b[0]) - rounded(a[1] / 3 * b[1]));
    EXPECT_EQ(product.imag(), rounded(a[0] / 3 * b[1]) + rounded(a[1] / 3 * b[0]));
  }
}

}  // namespace
}  // namespace assay::test
