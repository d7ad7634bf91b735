// Teams that are launched inside an OpenMP region crash if the region has more threads than Kokkos.
// With as many they are right. After 4.7, Kokkos refuses all launches there unless OpenMP may nest.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right([[maybe_unused]] bool meets_defect) {
  int missing = 0;
#if defined(KOKKOS_ENABLE_OPENMP) && KOKKOS_VERSION < 40799
  if constexpr (std::is_same_v<Exec, Kokkos::OpenMP>) {
    const int threads = missing = Exec().concurrency() + (meets_defect ? 1 : 0);
#pragma omp parallel for ordered schedule(static, 1) num_threads(threads)
    for (int k = 0; k < threads; ++k) {
#pragma omp ordered
      Kokkos::parallel_for(
          Kokkos::TeamPolicy<Exec>(1, 1),
          [&](const typename Kokkos::TeamPolicy<Exec>::member_type&) { --missing; });
    }
  }
#endif
  std::cout << missing << " teams did not run.\n";
  return missing == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
