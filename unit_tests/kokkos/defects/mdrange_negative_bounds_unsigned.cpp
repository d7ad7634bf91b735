// An MDRangePolicy whose default index type is unsigned takes negative bounds in a Kokkos::Array
// without a word, and then skips indices. The same box is right if it starts at 0.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const int first = meets_defect ? -2 : 0;
  using Point = typename Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>>::point_type;
  const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>> box(Point{first, 0}, Point{first + 4, 4});
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int, int) { Kokkos::atomic_inc(&calls()); });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A box of 4 x 4 from " << first << " made " << made << " calls.\n";
  return made == 16;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
