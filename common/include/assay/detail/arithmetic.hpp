#pragma once

// What compilers may do to floating-point arithmetic, and how to stop them.

#include <Kokkos_Core.hpp>

#include <cfloat>
#include <type_traits>

#if defined(__CUDA_ARCH__) && defined(__NVCC__)
// With --use_fast_math or -ftz=true, nvcc flushes subnormal floats to zero everywhere but in asm
// statements. It has no macro for that, but it replaces this call with a constant, as it does in
// its own maths library.
extern "C" __device__ int __nvvm_reflect(const char* name);
#define ASSAY_IF_FLUSHING(...)             \
  if (__nvvm_reflect("__CUDA_FTZ") != 0) { \
    __VA_ARGS__;                           \
  }
#else
#define ASSAY_IF_FLUSHING(...)
#endif

namespace assay::detail {

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(_M_FP_FAST) || \
    (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2)
inline constexpr bool strict_arithmetic = false;
#else
inline constexpr bool strict_arithmetic = true;
#endif

#if defined(__CUDA_ARCH__)
// NVIDIA's assembler fuses across an empty asm statement, but never an explicitly rounded
// operation. Adding -0 changes no value.
__device__ inline void keep_real_rounded(double& value) { value = __dadd_rn(value, -0.0); }
__device__ inline void keep_real_rounded(float& value) {
  ASSAY_IF_FLUSHING(asm("add.rn.f32 %0, %0, 0f80000000;" : "+f"(value)); return)
  value = __fadd_rn(value, -0.0F);
}
#elif defined(__HIP_DEVICE_COMPILE__)
template <class T>
__device__ void keep_real_rounded(T& value) {
  asm("" : "+v"(value));
}
#elif defined(__SYCL_DEVICE_ONLY__)
// SPIR-V has no asm statement that every driver takes.
template <class T>
void keep_real_rounded(T& value) {
  const volatile T stored = value;
  value = stored;
}
#endif

/// Hides where `value` came from, so that a product in it can't be fused with a later addition.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void keep_rounded([[maybe_unused]] T& value) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, float>) {
    keep_real_rounded(value);
  } else if constexpr (requires { T::lanes; }) {
    for (int lane = 0; lane < T::lanes; ++lane) keep_rounded(value[lane]);
  } else if constexpr (requires { value.imag(); }) {
    keep_rounded(value.real());
    keep_rounded(value.imag());
  }
#else
  if constexpr (!std::is_integral_v<std::remove_extent_t<T>>) asm("" : "+m"(value));
#endif
}

/// The same for the first `count` values of an array.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION void keep_rounded(T (&values)[N], [[maybe_unused]] int count) {
  KOKKOS_IF_ON_HOST((keep_rounded(values);))
  KOKKOS_IF_ON_DEVICE((for (int i = 0; i < count; ++i) keep_rounded(values[i]);))
}

/// Whether Clang regroups the additions of the function that this is inlined into. It defines no
/// macro for -fassociative-math, as GCC does. For host code only.
[[gnu::always_inline]] inline bool regroups_additions() {
#ifdef __clang__
  double one = 1;
  asm("" : "+m"(one));
  return (one + 0x1p60) - 0x1p60 == 1;
#else
  return false;
#endif
}

}  // namespace assay::detail

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define ASSAY_UNROLL _Pragma("unroll")
#define ASSAY_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define ASSAY_UNROLL  // nvcc's host pass knows neither spelling.
#define ASSAY_NO_UNROLL
#else
#define ASSAY_UNROLL _Pragma("GCC unroll 64")
#define ASSAY_NO_UNROLL _Pragma("GCC unroll 1")
#endif
