// The minimum of values that are all +infinity is the largest finite number, because Min starts
// from that. The minimum of finite values is right.

#include <Kokkos_Core.hpp>

#include <iostream>
#include <limits>

template <class Exec>
bool is_right(bool meets_defect) {
  const float value = meets_defect ? std::numeric_limits<float>::infinity() : 1e30F;
  float least = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec>(0, 1000),
      KOKKOS_LAMBDA(int /*i*/, float& so_far) { so_far = value < so_far ? value : so_far; },
      Kokkos::Min<float>(least));
  std::cout << "The minimum of values that are all " << value << " is " << least << ".\n";
  return least == value;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
