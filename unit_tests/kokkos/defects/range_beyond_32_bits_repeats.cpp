// A parallel_for over 2^32 indices or more runs some of them several times, because the stride of
// its grid is computed in 32 bits. Just above 2^32 it all but hangs. A range of 2^31 is right.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  if (Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible) {
    return true;  // A host has no grid, and would take seconds.
  }
  const std::int64_t length = meets_defect ? std::int64_t{3} << 31 : std::int64_t{1} << 31;
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>(0, length),
      KOKKOS_LAMBDA(std::int64_t i) {
        if (i == length - 1) Kokkos::atomic_inc(&calls());
      });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "The last of " << length << " indices had " << made << " calls.\n";
  return made == 1;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
