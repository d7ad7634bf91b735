// An MDRangePolicy whose last tile would reach beyond the largest value of its index type runs the
// whole tile, although the bounds end before. One that ends far below is right.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <iostream>
#include <limits>
#include <type_traits>

template <class Exec>
bool is_right(bool meets_defect) {
  // A host counts in 64 bits, whatever the index type is.
  constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;
  using Index = std::conditional_t<is_host, std::int64_t, int>;
  const Index end = std::numeric_limits<Index>::max() / (meets_defect ? 1 : 2);
  const Kokkos::MDRangePolicy<Exec, Kokkos::Rank<2>, Kokkos::IndexType<Index>> box(
      {end - 1, end - 1}, {end, end}, {4, 4});
  int calls = 0;
  Kokkos::parallel_reduce(box, KOKKOS_LAMBDA(Index /*i*/, Index /*j*/, int& sum) { ++sum; }, calls);
  std::cout << "A box of one index that ends at " << end << " made " << calls << " calls.\n";
  return calls == 1;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
