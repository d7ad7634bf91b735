// A scatter of a simd of one lane under a mask writes 0 where the mask is false. Where it is true,
// it is right. SIMD types are the host's, so the execution space plays no part.

#include <Kokkos_Core.hpp>
#include <Kokkos_SIMD.hpp>

#include <iostream>
#include <span>

template <class Exec>
bool is_right([[maybe_unused]] bool meets_defect) {
  double element = 7;
#if KOKKOS_VERSION >= 50100  // The first with this call.
  namespace vectors = Kokkos::Experimental;
  using Values = vectors::basic_simd<double, vectors::simd_abi::scalar>;
  using Indices = vectors::basic_simd<int, vectors::simd_abi::scalar>;
  vectors::partial_scatter_to(Values(7.0), std::span(&element, 1),
                              Indices::mask_type(!meets_defect), Indices(0));
#endif
  std::cout << "An element of 7 is " << element << " after the scatter.\n";
  return element == 7;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
