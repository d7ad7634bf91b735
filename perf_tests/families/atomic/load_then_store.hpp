#pragma once

#include <Kokkos_Core.hpp>

namespace assay::bench::atomic {

/// A load and then a store: relaxed atomic ones if `Shared`, else plain ones for a single thread.
/// On a GPU volatile is relaxed, and Kokkos::atomic_store is a compare-and-swap loop.
template <bool Shared>
struct LoadThenStore {
  template <class T>
  KOKKOS_FUNCTION static T load(T* cell) {
    if (!Shared) return *cell;
    KOKKOS_IF_ON_DEVICE((return *static_cast<volatile T*>(cell);))
    KOKKOS_IF_ON_HOST((return Kokkos::atomic_load(cell);))
  }
  template <class T>
  KOKKOS_FUNCTION static T replace(T* cell, T seen, T value) {
    if constexpr (Shared) {
      KOKKOS_IF_ON_DEVICE((*static_cast<volatile T*>(cell) = value;))
      KOKKOS_IF_ON_HOST((Kokkos::atomic_store(cell, value);))
    } else {
      *cell = value;
    }
    return seen;
  }
  template <class T>
  KOKKOS_FUNCTION static T add(T* cell, T value) {
    const T seen = load(cell);
    return replace(cell, seen, static_cast<T>(seen + value));
  }
  template <class T>
  KOKKOS_FUNCTION static T exchange(T* cell, T value) {
    return replace(cell, load(cell), value);
  }
  template <class T>
  KOKKOS_FUNCTION static T compare_exchange(T* cell, T expected, T value) {
    return replace(cell, expected, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T max(T* cell, T value) {
    const T seen = load(cell);
    return seen < value ? replace(cell, seen, value) : seen;
  }
};

}  // namespace assay::bench::atomic
