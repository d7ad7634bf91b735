// kokkos_realloc throws if it is given what kokkos_malloc returned for 0 bytes, so a buffer can't
// grow from nothing. From 1 byte it is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Space = typename Exec::memory_space;
  void* const memory = Kokkos::kokkos_malloc<Space>("block", meets_defect ? 0 : 1);
  try {
    Kokkos::kokkos_free<Space>(Kokkos::kokkos_realloc<Space>(memory, 100));
  } catch (const std::runtime_error& error) {
    std::cout << "kokkos_realloc threw: " << error.what() << '\n';
    return false;
  }
  std::cout << "The block grew.\n";
  return true;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
