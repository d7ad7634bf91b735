#pragma once

// Relaxed atomics without Kokkos, for the side that is being compiled.

#include <Kokkos_Core.hpp>

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#include "native/gpu/atomics.hpp"
#elif defined(__SYCL_DEVICE_ONLY__)
#include "native/sycl/atomics.hpp"
#else
#include "native/host/atomics.hpp"
#endif

namespace assay::bench {

/// Each returns the value that the cell held. It has one name in a compiler's host and device
/// passes, because it is a part of kernels' names.
struct NativeAtomics {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  using Vendor = GpuAtomics;
#elif defined(__SYCL_DEVICE_ONLY__)
  using Vendor = SyclAtomics;
#else
  using Vendor = HostAtomics;
#endif

  template <class T>
  KOKKOS_FUNCTION static T load(T* cell) {
    return Vendor::load(cell);
  }

  template <class T>
  KOKKOS_FUNCTION static T add(T* cell, T value) {
    return Vendor::add(cell, value);
  }

  template <class T>
  KOKKOS_FUNCTION static T sub(T* cell, T value) {
    return Vendor::add(cell, static_cast<T>(-value));
  }

  template <class T>
  KOKKOS_FUNCTION static T exchange(T* cell, T value) {
    return Vendor::exchange(cell, value);
  }

  template <class T>
  KOKKOS_FUNCTION static T compare_exchange(T* cell, T expected, T value) {
    return Vendor::compare_exchange(cell, expected, value);
  }

  template <class T, class V = Vendor>
  KOKKOS_FUNCTION static T max(T* cell, T value) {
    if constexpr (V::template has_min_and_max<T>) {
      return V::max(cell, value);
    } else {
      return replace_while(cell, value, [value](T seen) { return seen < value; });
    }
  }

  template <class T, class V = Vendor>
  KOKKOS_FUNCTION static T min(T* cell, T value) {
    if constexpr (V::template has_min_and_max<T>) {
      return V::min(cell, value);
    } else {
      return replace_while(cell, value, [value](T seen) { return value < seen; });
    }
  }

 private:
  /// A compare-and-swap loop, where the vendor has nothing better.
  template <class T, class Condition>
  KOKKOS_FUNCTION static T replace_while(T* cell, T value, const Condition& should_replace) {
    T seen = load(cell);
    while (should_replace(seen)) {
      const T found = compare_exchange(cell, seen, value);
      if (found == seen) break;
      seen = found;
    }
    return seen;
  }
};

}  // namespace assay::bench
