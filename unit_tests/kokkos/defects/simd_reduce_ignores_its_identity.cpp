// A reduction of a simd of several lanes, under a mask and with a user's operation, starts from 0
// and not from the identity that it is given. With std::multiplies it is right. SIMD types are the
// host's, so the execution space plays no part.

#include <Kokkos_Core.hpp>
#include <Kokkos_SIMD.hpp>

#include <functional>
#include <iostream>

template <class Exec>
bool is_right([[maybe_unused]] bool meets_defect) {
  double product = 1;
#if KOKKOS_VERSION >= 40600  // The first with this call.
  const auto product_by = [](auto times) {
    const Kokkos::Experimental::simd<double> zeros(0.0), ones(1.0);
#if KOKKOS_VERSION >= 40700  // It swapped the last two arguments.
    return Kokkos::Experimental::reduce(ones, zeros < ones, times, 1.0);
#else
    return Kokkos::Experimental::reduce(ones, zeros < ones, 1.0, times);
#endif
  };
  product = meets_defect ? product_by([](auto a, auto b) { return a * b; })
                         : product_by(std::multiplies<>());
#endif
  std::cout << "A product of ones is " << product << ".\n";
  return product == 1;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
