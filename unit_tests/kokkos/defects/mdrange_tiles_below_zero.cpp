// An MDRangePolicy runs past its end if its last tile is partial and its upper bound is at most the
// tile's size. The same box is right if it starts at 0.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const int first = meets_defect ? -5 : 0;
  const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>, Kokkos::IndexType<int>> box(
      {first, first}, {first + 6, first + 6}, {4, 4});
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int, int) { Kokkos::atomic_inc(&calls()); });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A box of 6 x 6 from " << first << " made " << made << " calls.\n";
  return made == 36;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
