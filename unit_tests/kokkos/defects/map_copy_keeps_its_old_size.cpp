// deep_copy of an UnorderedMap whose size() has been asked for leaves the size() that the copy had
// before. If the size has not been asked for since the last insertion, the copy counts its entries.

#include <Kokkos_Core.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  Kokkos::UnorderedMap<int, int, Exec> map(100), copy(100);
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 3), KOKKOS_LAMBDA(int i) { map.insert(i, i); });
  Kokkos::fence();
  if (meets_defect && map.size() != 3) return false;
  if constexpr (requires { copy.deep_copy_view(map); }) {
    copy.deep_copy_view(map);  // It is all that deep_copy does, without deprecated code.
  } else {
    Kokkos::deep_copy(copy, map);
  }
  std::cout << "A copy of 3 entries has a size() of " << copy.size() << ".\n";
  return copy.size() == 3;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
