// In a build for AVX-512, a > b of simd<double> gives b > a. The same question as b < a is right.
// SIMD types are the host's, so the execution space plays no part.

#include <Kokkos_Core.hpp>
#include <Kokkos_SIMD.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
#if KOKKOS_VERSION >= 40600
  using Simd = Kokkos::Experimental::simd<double>;
#else
  using Simd = Kokkos::Experimental::native_simd<double>;
#endif
  const Simd two(2.0), one(1.0);
  const bool holds = Kokkos::Experimental::all_of(meets_defect ? two > one : one < two);
  std::cout << "In " << Simd::size() << " lanes, " << (meets_defect ? "2 > 1" : "1 < 2")
            << (holds ? " holds.\n" : " does not hold.\n");
  return holds;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
