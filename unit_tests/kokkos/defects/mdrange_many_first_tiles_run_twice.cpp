// A parallel_for over an MDRangePolicy of rank 4 runs some indices twice if dimensions 0 and 1
// together have more than 65,535 tiles. With fewer it is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Order = Kokkos::Rank<4, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  const int rows = meets_defect ? 40'000 : 30'000;
  const Kokkos::MDRangePolicy<Exec, Order> box({0, 0, 0, 0}, {rows, 2, 1, 1}, {1, 1, 1, 1});
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int, int, int, int) { Kokkos::atomic_inc(&calls()); });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A box of " << 2 * rows << " indices made " << made << " calls.\n";
  return made == 2 * rows;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
