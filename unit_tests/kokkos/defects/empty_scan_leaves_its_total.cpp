// A parallel_scan over an empty range does not write its total, which should be 0. A range of one
// index is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const int length = meets_defect ? 0 : 1;
  int total = -1;
  Kokkos::parallel_scan(
      Kokkos::RangePolicy<Exec>(0, length),
      KOKKOS_LAMBDA(int /*i*/, int& sum, bool /*is_final*/) { ++sum; }, total);
  std::cout << "The total of a scan of " << length << " ones is " << total << ".\n";
  return total == length;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
