// An MDRangePolicy whose tile has more indices than its LaunchBounds has threads runs nothing, and
// reports no error. A Kokkos without the defect aborts with a message. A tile that fits is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const int side = meets_defect ? 16 : 8;
  const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>, Kokkos::LaunchBounds<64, 1>> box(
      {0, 0}, {16, 16}, {side, side});
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int, int) { Kokkos::atomic_inc(&calls()); });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A box of 256 indices in tiles of " << side * side << " made " << made
            << " calls.\n";
  return made == 256;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
