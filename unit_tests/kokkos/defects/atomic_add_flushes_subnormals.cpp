// atomic_add of floats takes a subnormal value for zero, although plain addition keeps it. A normal
// value is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const float term = meets_defect ? 1e-40F : 1e-30F;
  const Kokkos::View<float, Exec> sum("sum");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Exec>(0, 1),
      KOKKOS_LAMBDA(int /*i*/) { Kokkos::atomic_add(&sum(), term); });
  float found = -1;
  Kokkos::deep_copy(found, sum);
  std::cout << "An atomic addition of " << term << " to 0 gives " << found << ".\n";
  return found == term;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
