#pragma once

// A lock in an int that is 0 when free. Whoever takes it sees what its last holder wrote.
//
// Kokkos's atomics are relaxed, so a device adds fences. A host puts the order into the atomic
// operations themselves, because ThreadSanitizer cannot follow a fence.

#include <Kokkos_Core.hpp>

namespace assay::detail {

KOKKOS_FORCEINLINE_FUNCTION bool try_lock(int* lock) {
  // Looking first keeps those who wait from taking the cache line away from one another.
  if (Kokkos::atomic_load(lock) != 0) return false;
  KOKKOS_IF_ON_HOST((return __atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE) == 0;))
  KOKKOS_IF_ON_DEVICE((if (Kokkos::atomic_compare_exchange(lock, 0, 1) != 0) return false;
                       Kokkos::memory_fence(); return true;))
}

KOKKOS_FORCEINLINE_FUNCTION void unlock(int* lock) {
  KOKKOS_IF_ON_HOST((__atomic_store_n(lock, 0, __ATOMIC_RELEASE);))
  KOKKOS_IF_ON_DEVICE((Kokkos::memory_fence(); Kokkos::atomic_store(lock, 0);))
}

}  // namespace assay::detail
