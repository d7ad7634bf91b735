// With AVX-512, a store of a simd under a mask crashes at an address that is aligned to an element
// alone. At an aligned one it is right. SIMD types are the host's, so the execution space plays no
// part.

#include <Kokkos_Core.hpp>
#include <Kokkos_SIMD.hpp>

#include <iostream>

template <class Exec>
bool is_right([[maybe_unused]] bool meets_defect) {
  double stored = 7;
#if KOKKOS_VERSION >= 40799  // The first with this call.
  namespace vectors = Kokkos::Experimental;
  using Values = vectors::simd<double>;
  alignas(64) double memory[Values::size() + 1] = {};
  // A compiler that knew the address could choose another instruction.
  double* volatile const to = memory + (meets_defect ? 1 : 0);
  vectors::simd_partial_store(Values(7.0), to, Values::mask_type(true), vectors::simd_flag_default);
  stored = *to;
#endif
  std::cout << "A store of 7 left " << stored << ".\n";
  return stored == 7;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
