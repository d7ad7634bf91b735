// A parallel_reduce mixes in whatever lies in shared memory if its LaunchBounds allow fewer threads
// than a warp has. Nearly anything spoils a minimum of huge values. With bounds of 128 it is right.

#include <Kokkos_Core.hpp>

#include <climits>
#include <iostream>

template <class Exec, unsigned Threads>
bool finds_the_minimum() {
  constexpr long value = LONG_MAX - Threads;
  long least = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec, Kokkos::LaunchBounds<Threads, 1>>(0, 1024),
      KOKKOS_LAMBDA(int /*i*/, long& so_far) { so_far = so_far < value ? so_far : value; },
      Kokkos::Min<long>(least));
  std::cout << "In blocks of " << Threads << ", the least " << value << " is " << least << ".\n";
  return least == value;
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? finds_the_minimum<Exec, 16>() : finds_the_minimum<Exec, 128>();
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
