// min_element returns an iterator outside its range if the comparator is descending, because it
// starts from the type's largest value, which then wins. An ascending comparator is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include <iostream>

struct ComesFirst {
  bool is_descending;
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return is_descending ? a > b : a < b; }
};

template <class Exec>
bool is_right(bool meets_defect) {
  namespace algorithms = Kokkos::Experimental;
  const Kokkos::View<int*, Exec> zeros("zeros", 10);
  const auto found = algorithms::min_element(Exec(), zeros, ComesFirst{meets_defect});
  const auto position = found - algorithms::begin(zeros);
  std::cout << "The first of 10 equal values is at " << position << ".\n";
  return position == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
