#pragma once

// A lock in a word that names its holder, and is 0 when free. Whoever takes it sees what its last
// holder wrote.
//
// Kokkos's atomics are relaxed, so a device adds fences. A host puts the order into the atomic
// operations themselves, because ThreadSanitizer cannot follow a fence.

#include <Kokkos_Core.hpp>

namespace assay::detail {

using Lock = unsigned long long;

/// Returns 0 if `taker` has got the lock, and otherwise its holder.
KOKKOS_FORCEINLINE_FUNCTION Lock try_lock(Lock* lock, Lock taker) {
  Lock holder = 0;
  // Looking first keeps those who wait from taking the cache line away from one another.
  KOKKOS_IF_ON_HOST((holder = __atomic_load_n(lock, __ATOMIC_RELAXED);
                     if (holder == 0) __atomic_compare_exchange_n(
                         lock, &holder, taker, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);))
  KOKKOS_IF_ON_DEVICE((holder = Kokkos::atomic_compare_exchange(lock, Lock{0}, taker);
                       if (holder == 0) Kokkos::memory_fence();))
  return holder;
}

KOKKOS_FORCEINLINE_FUNCTION void unlock(Lock* lock) {
  KOKKOS_IF_ON_HOST((__atomic_store_n(lock, 0, __ATOMIC_RELEASE);))
  // Kokkos's atomic_store is a loop of compare-and-swap on CUDA, and its exchange one instruction.
  KOKKOS_IF_ON_DEVICE((Kokkos::memory_fence(); Kokkos::atomic_exchange(lock, Lock{0});))
}

}  // namespace assay::detail
