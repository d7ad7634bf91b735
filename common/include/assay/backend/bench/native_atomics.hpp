#pragma once

// Relaxed atomics without Kokkos: CUDA's intrinsics on a GPU, std::atomic_ref on a host.

#include <Kokkos_Core.hpp>

#include <atomic>
#include <type_traits>

namespace assay::backend::bench {

/// Each returns the value that the cell held.
struct NativeAtomics {
#ifdef __CUDA_ARCH__
  template <class T>
  using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

  template <class T>
  __device__ static Bits<T>* bits(T* cell) {
    return reinterpret_cast<Bits<T>*>(cell);
  }
#endif

  template <class T>
  KOKKOS_FUNCTION static T load(T* cell) {
#ifdef __CUDA_ARCH__
    return *static_cast<volatile T*>(cell);
#else
    return std::atomic_ref(*cell).load(std::memory_order_relaxed);
#endif
  }

  template <class T>
  KOKKOS_FUNCTION static T add(T* cell, T value) {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_floating_point_v<T>) {
      return atomicAdd(cell, value);
    } else {
      return static_cast<T>(atomicAdd(bits(cell), static_cast<Bits<T>>(value)));
    }
#else
    return std::atomic_ref(*cell).fetch_add(value, std::memory_order_relaxed);
#endif
  }

  template <class T>
  KOKKOS_FUNCTION static T exchange(T* cell, T value) {
#ifdef __CUDA_ARCH__
    return Kokkos::bit_cast<T>(atomicExch(bits(cell), Kokkos::bit_cast<Bits<T>>(value)));
#else
    return std::atomic_ref(*cell).exchange(value, std::memory_order_relaxed);
#endif
  }

  template <class T>
  KOKKOS_FUNCTION static T compare_exchange(T* cell, T expected, T value) {
#ifdef __CUDA_ARCH__
    return Kokkos::bit_cast<T>(atomicCAS(bits(cell), Kokkos::bit_cast<Bits<T>>(expected),
                                         Kokkos::bit_cast<Bits<T>>(value)));
#else
    std::atomic_ref(*cell).compare_exchange_strong(expected, value, std::memory_order_relaxed);
    return expected;
#endif
  }

  template <class T>
  KOKKOS_FUNCTION static T max(T* cell, T value) {
#ifdef __CUDA_ARCH__
    if constexpr (std::is_integral_v<T>) {
      using Word = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Bits<T>>, Bits<T>>;
      return static_cast<T>(atomicMax(reinterpret_cast<Word*>(cell), static_cast<Word>(value)));
    } else
#endif
    {
      T seen = load(cell);
      while (seen < value) {
        const T found = compare_exchange(cell, seen, value);
        if (found == seen) break;
        seen = found;
      }
      return seen;
    }
  }
};

}  // namespace assay::backend::bench
