// kokkos_malloc of nearly 2^64 bytes returns a tiny block, because adding its header overflows.
// That is what a negative size becomes. An ordinary size is right.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Space = Kokkos::HostSpace;  // All spaces share the sum, and here it upsets no driver.
  const std::size_t bytes = meets_defect ? SIZE_MAX : 1000;
  try {
    void* const memory = Kokkos::kokkos_malloc<Space>("block", bytes);
    if (!meets_defect) Kokkos::kokkos_free<Space>(memory);  // The other lacks a whole header.
  } catch (const std::exception&) {
    std::cout << "A request for " << bytes << " bytes was refused.\n";
    return meets_defect;
  }
  std::cout << "A request for " << bytes << " bytes returned memory.\n";
  return !meets_defect;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
