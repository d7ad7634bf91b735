// MinLoc gives no location if all values are the largest of their type, because its neutral element
// wins the tie. With smaller values it is right.

#include <Kokkos_Core.hpp>

#include <climits>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Reducer = Kokkos::MinLoc<int, int>;
  const int value = meets_defect ? INT_MAX : INT_MAX - 1;
  Reducer::value_type least;
  const Reducer reducer(least);
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec>(0, 1000),
      KOKKOS_LAMBDA(int i, Reducer::value_type& so_far) { reducer.join(so_far, {value, i}); },
      reducer);
  std::cout << "The least of 1000 values that are all " << value << " is at " << least.loc << ".\n";
  return least.val == value && 0 <= least.loc && least.loc < 1000;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
