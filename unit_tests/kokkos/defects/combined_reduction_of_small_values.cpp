// A parallel_reduce with several results loses the last one if together they are larger than 4
// bytes and no multiple of 4, as three shorts are. Two shorts and an int are right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec, class Third>
bool sums_three_at_once(int length) {
  short first = -1, second = -1;
  Third third = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec>(0, length),
      KOKKOS_LAMBDA(int /*i*/, short& a, short& b, Third& c) { ++a, ++b, ++c; }, first, second,
      third);
  std::cout << "Three sums of " << length << " ones are " << first << ", " << second << " and "
            << third << ".\n";
  return first == length && second == length && third == length;
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? sums_three_at_once<Exec, short>(1000) : sums_three_at_once<Exec, int>(700);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
