#pragma once

// What the OpenMP runtime does behind Kokkos's back. Kokkos shares out work among as many threads
// as it has asked for, so with fewer, results are wrong and teams wait for ever.

#include <Kokkos_Core.hpp>

#include <optional>
#include <string>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace assay::suite {

/// Overrides OMP_DYNAMIC=true, under which a busy host gives a kernel fewer threads.
inline void keep_thread_count_fixed() {
#ifdef KOKKOS_ENABLE_OPENMP
  omp_set_dynamic(0);
#endif
}

/// Says so if a kernel would get fewer threads than the initialized Kokkos counts on.
inline std::optional<std::string> missing_threads() {
#ifdef KOKKOS_ENABLE_OPENMP
  const int wanted = Kokkos::OpenMP().concurrency();
  int started = 0;
#pragma omp parallel num_threads(wanted) reduction(+ : started)
  started += 1;
  if (started < wanted) {
    return "Kokkos counts on " + std::to_string(wanted) + " threads, but OpenMP starts only " +
           std::to_string(started) + ". Raise " +
           (omp_get_max_active_levels() == 0 ? "OMP_MAX_ACTIVE_LEVELS" : "OMP_THREAD_LIMIT") +
           ", or pass --kokkos-num-threads=" + std::to_string(started);
  }
#endif
  return std::nullopt;
}

/// The number of CPUs among which OpenMP has chosen places for its threads, or 0 if it binds none.
/// Every process that is given the same CPUs makes the same choice.
inline int cpus_that_openmp_binds_to() {
#ifdef KOKKOS_ENABLE_OPENMP
  if (omp_get_proc_bind() != omp_proc_bind_false) return omp_get_num_procs();
#endif
  return 0;
}

}  // namespace assay::suite
