// deep_copy(view, -0.0) fills a contiguous View with +0.0, because it takes the value for zero and
// sets all bytes to 0. Other negative values keep their sign.

#include <Kokkos_Core.hpp>

#include <cmath>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const double value = meets_defect ? -0.0 : -1.0;
  const Kokkos::View<double*, Exec> view("view", 10);
  Kokkos::deep_copy(view, value);
  const double first = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view)(0);
  std::cout << "A View that was filled with " << value << " holds " << first << ".\n";
  return first == value && std::signbit(first);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
