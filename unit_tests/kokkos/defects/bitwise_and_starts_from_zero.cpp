// BAnd gives 0 for any values, because it starts from 0 and not from all ones. BOr, which should
// start from 0, is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const Kokkos::RangePolicy<Exec> range(0, 1000);
  const auto combine = KOKKOS_LAMBDA(int /*i*/, int& bits) {
    bits = meets_defect ? bits & 5 : bits | 5;
  };
  int result = -1;
  if (meets_defect) {
    Kokkos::parallel_reduce(range, combine, Kokkos::BAnd<int>(result));
  } else {
    Kokkos::parallel_reduce(range, combine, Kokkos::BOr<int>(result));
  }
  std::cout << (meets_defect ? "BAnd" : "BOr") << " of values that are all 5 is " << result
            << ".\n";
  return result == 5;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
