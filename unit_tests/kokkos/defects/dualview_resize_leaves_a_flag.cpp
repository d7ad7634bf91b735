// After resize, a DualView whose two sides are one memory says that it needs a sync, even after
// one. Without the resize it is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  Kokkos::DualView<int*, Exec> dual("dual", 5);
  if (meets_defect) dual.resize(8);
  dual.sync_host();
  dual.sync_device();
  const bool needs_sync = dual.need_sync_host() || dual.need_sync_device();
  std::cout << "After a sync of both sides, a DualView of " << dual.extent(0)
            << (needs_sync ? " still needs one.\n" : " needs none.\n");
  return !needs_sync;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
