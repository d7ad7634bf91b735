// A parallel_for over an MDRangePolicy of rank 3 runs nothing, and reports no error, if its tile is
// longer than 64 in the last dimension, however short the range is. A tile of 64 is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Order = Kokkos::Rank<3, Kokkos::Iterate::Right, Kokkos::Iterate::Right>;
  const int tile = meets_defect ? 65 : 64;
  const Kokkos::MDRangePolicy<Exec, Order> box({0, 0, 0}, {1, 1, 1}, {1, 1, tile});
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int, int, int) { Kokkos::atomic_inc(&calls()); });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A box of one index in tiles of " << tile << " made " << made << " calls.\n";
  return made == 1;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
