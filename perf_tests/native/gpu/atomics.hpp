#pragma once

#include <Kokkos_Core.hpp>

#include <type_traits>

namespace assay::bench {

/// The atomic intrinsics of CUDA and HIP. Each returns the value that the cell held.
struct GpuAtomics {
  template <class T>
  static constexpr bool has_min_and_max = std::is_integral_v<T>;

  /// The integer type of T's size that the intrinsics take.
  template <class T>
  using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

  template <class T>
  __device__ static Bits<T>* bits(T* cell) {
    return reinterpret_cast<Bits<T>*>(cell);
  }

  template <class T>
  __device__ static T load(T* cell) {
    return *static_cast<volatile T*>(cell);
  }

  template <class T>
  __device__ static T add(T* cell, T value) {
    if constexpr (std::is_floating_point_v<T>) {
#ifdef __HIP_DEVICE_COMPILE__
      // The hardware's own addition, where atomicAdd may loop. It is safe on the device's memory.
      return unsafeAtomicAdd(cell, value);
#else
      return atomicAdd(cell, value);
#endif
    } else {
      return static_cast<T>(atomicAdd(bits(cell), static_cast<Bits<T>>(value)));
    }
  }

  template <class T>
  __device__ static T exchange(T* cell, T value) {
    return Kokkos::bit_cast<T>(atomicExch(bits(cell), Kokkos::bit_cast<Bits<T>>(value)));
  }

  template <class T>
  __device__ static T compare_exchange(T* cell, T expected, T value) {
    return Kokkos::bit_cast<T>(atomicCAS(bits(cell), Kokkos::bit_cast<Bits<T>>(expected),
                                         Kokkos::bit_cast<Bits<T>>(value)));
  }

  /// The same with T's sign, for the intrinsics that compare.
  template <class T>
  using Word = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Bits<T>>, Bits<T>>;

  template <class T>
  __device__ static T max(T* cell, T value) {
    return static_cast<T>(atomicMax(reinterpret_cast<Word<T>*>(cell), static_cast<Word<T>>(value)));
  }

  template <class T>
  __device__ static T min(T* cell, T value) {
    return static_cast<T>(atomicMin(reinterpret_cast<Word<T>*>(cell), static_cast<Word<T>>(value)));
  }
};

}  // namespace assay::bench
