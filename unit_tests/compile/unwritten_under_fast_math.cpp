// Compiled with -ffast-math, as an application's own rows may be. The compiler then assumes that
// there is no NaN, yet an array that a kernel has left poisoned must still fail its check.

#include "assay/testing/check_elements.hpp"

namespace {

struct One {
  KOKKOS_FUNCTION double operator()(assay::detail::Index /*i*/) const { return 1; }
};

template <class T>
bool finds_poison(double tolerance) {
  const Kokkos::View<T*> values("values", 100);
  assay::suite::poison(values);
  const bool fails = assay::suite::check_elements(values, One(), tolerance).has_value();
  Kokkos::deep_copy(values, 1);
  return fails && !assay::suite::check_elements(values, One(), tolerance);
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return finds_poison<double>(0) && finds_poison<double>(1e-9) && finds_poison<float>(0) ? 0 : 1;
}
