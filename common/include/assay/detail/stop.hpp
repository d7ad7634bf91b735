#pragma once

// Ending a kernel that was misused, on the backends where that takes more than Kokkos::abort.

#include <Kokkos_Core.hpp>

#include <exception>

#ifdef __SYCL_DEVICE_ONLY__
// With NDEBUG, Kokkos::abort only prints on SYCL. Without it, it fails an assertion, as stop does.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <cassert>
#endif

namespace assay::detail {

KOKKOS_FORCEINLINE_FUNCTION void stop(const char* message) {
#ifdef __SYCL_DEVICE_ONLY__
  Kokkos::printf("%s\n", message);
  assert(false && "assay was misused in a kernel");
#else
  Kokkos::abort(message);
#endif
}

/// An exception that leaves a kernel of the Threads backend leaves its other threads waiting. That
/// backend has no call that tells whether a kernel runs, but it then refuses to start another. So
/// it does on every thread but the one that initialized Kokkos.
inline bool may_be_in_threads_kernel() {
#ifdef KOKKOS_ENABLE_THREADS
  if (!Kokkos::is_initialized()) return false;
  try {
    Kokkos::parallel_for("assay::refuse", Kokkos::RangePolicy<Kokkos::Threads>(0, 1), [](int) {});
  } catch (const std::exception&) {
    return true;
  }
#endif
  return false;
}

}  // namespace assay::detail

#ifdef __SYCL_DEVICE_ONLY__
#pragma pop_macro("NDEBUG")
#include <cassert>
#endif
