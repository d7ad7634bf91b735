// A parallel_reduce gives garbage if its LaunchBounds allow fewer threads than a warp has. With
// bounds of 128 it is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec, unsigned Threads>
bool sums_ones(int length) {
  long total = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec, Kokkos::LaunchBounds<Threads, 1>>(0, length),
      KOKKOS_LAMBDA(int /*i*/, long& sum) { ++sum; }, total);
  std::cout << "In blocks of " << Threads << ", the sum of " << length << " ones is " << total
            << ".\n";
  return total == length;
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? sums_ones<Exec, 16>(1000) : sums_ones<Exec, 128>(3000);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
