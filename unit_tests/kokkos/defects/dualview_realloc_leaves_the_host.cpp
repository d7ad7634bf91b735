// realloc of a DualView to the extents that it has clears the device's side alone, and then marks
// the two as in sync. To other extents, it clears both.

#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  Kokkos::DualView<int*, Exec> dual("dual", 5);
  dual.view_host()(0) = 7;
  dual.modify_host();
  dual.sync_device();
  dual.realloc(meets_defect ? 5 : 6);
  dual.sync_host();
  std::cout << "After a realloc from 5 to " << dual.extent(0) << ", the host's side holds "
            << dual.view_host()(0) << ".\n";
  return dual.view_host()(0) == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
