// The algorithm reduce with a user's operation mixes in a zero for each thread that gets no
// element. So the maximum of a negative number is 0. That of a positive one is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include <iostream>

struct Larger {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a < b ? b : a; }
};

template <class Exec>
bool is_right(bool meets_defect) {
  const int value = meets_defect ? -5 : 5;
  const Kokkos::View<int*, Exec> values("values", 1);
  Kokkos::deep_copy(values, value);
  const int largest = Kokkos::Experimental::reduce(Exec(), values, -100, Larger());
  std::cout << "The maximum of -100 and " << value << " is " << largest << ".\n";
  return largest == value;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
