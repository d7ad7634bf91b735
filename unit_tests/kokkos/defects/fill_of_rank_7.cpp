// deep_copy(view, value) of a rank-7 View that is not contiguous takes extent 2 for extent 3, and 3
// for 4. So it skips elements, or writes outside the View, unless these are equal.

#include <Kokkos_Core.hpp>

#include <iostream>
#include <numeric>

template <class Exec>
bool is_right(bool meets_defect) {
  const int short_side = meets_defect ? 1 : 2;
  const Kokkos::View<int*, Exec> memory("memory", 16);
  const Kokkos::View<int*******, Kokkos::LayoutStride, Exec> every_other(
      memory.data(), Kokkos::LayoutStride(1, 16, 1, 16, short_side, 8, 2, 4, 2, 2, 1, 2, 1, 2));
  Kokkos::deep_copy(every_other, 1);
  const auto found = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), memory);
  const int filled = std::accumulate(found.data(), found.data() + found.size(), 0);
  std::cout << filled << " of " << 4 * short_side << " elements were filled.\n";
  return filled == 4 * short_side;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
