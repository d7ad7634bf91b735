#pragma once

// Small pieces that the CUDA kernels share.

#include <assay/detail/index.hpp>
#include <assay/detail/operations.hpp>

#include <cuda_runtime.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace assay::backend::cuda {

using detail::Index;

inline constexpr int warp_threads = 32;
inline constexpr unsigned whole_warp = 0xffffffffU;

/// In a Kokkos team, x counts the vector lanes and y the threads.
__device__ inline int rank_in_block() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ inline int block_threads() { return blockDim.y * blockDim.x; }

/// The least power of two of threads that fetch `length` values with `loads` each, as its exponent.
inline int member_bits_for(Index length, int loads) {
  return std::bit_width(static_cast<std::uint64_t>(std::max<Index>(length - 1, 0) / loads));
}

/// A hint, ignored before Hopper. The address and the size must be multiples of 16.
__device__ inline void prefetch_to_l2([[maybe_unused]] const void* address,
                                      [[maybe_unused]] unsigned bytes) {
#if __CUDA_ARCH__ >= 900
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(bytes));
#endif
}

/// The same for the sector of any address.
__device__ inline void prefetch_to_l2(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/// A warp copies what it has written to shared memory out to global memory, and waits until the
/// source has been read. Hopper's copy engine does that without taking the threads' issue slots.
template <int Count>
__device__ void store_from_shared(uint4* to, const uint4* from, int lane) {
#if __CUDA_ARCH__ >= 900
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncwarp();
  if (lane != 0) return;
  asm volatile(
      "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
      "cp.async.bulk.commit_group;"
      "cp.async.bulk.wait_group.read 0;" ::"l"(to),
      "r"(static_cast<unsigned>(__cvta_generic_to_shared(from))), "n"(Count * sizeof(uint4))
      : "memory");
#else
  __syncwarp();
#pragma unroll
  for (int step = 0; step < Count; step += warp_threads) {
    if (step + lane < Count) to[step + lane] = from[step + lane];
  }
#endif
}

/// Room for values whose constructors must not run, as in shared memory.
template <class T, int Count = 1>
struct alignas(alignof(T) > 16 ? alignof(T) : 16) Uninitialized {
  unsigned char bytes[sizeof(T) * Count];

  __device__ T* data() { return reinterpret_cast<T*>(bytes); }
  __device__ T& operator[](int i) { return data()[i]; }
};

/// Any trivially copyable value as the 32-bit words that shuffles and status flags carry.
template <class T>
struct Words {
  static constexpr int count = (sizeof(T) + 3) / 4;
  unsigned word[count] = {};

  Words() = default;
  __device__ explicit Words(const T& value) { memcpy(word, &value, sizeof(T)); }

  /// `model` is any value: T may have no default constructor.
  __device__ T value(T model) const {
    memcpy(static_cast<void*>(&model), word, sizeof(T));
    return model;
  }
};

/// The value that the thread `lane` of this warp holds. All threads in `callers` must call it.
template <class T>
__device__ T from_lane(const T& value, int lane, unsigned callers = whole_warp) {
  Words<T> words(value);
#pragma unroll
  for (unsigned& word : words.word) word = __shfl_sync(callers, word, lane);
  return words.value(value);
}

/// Folds the values of `Members` neighbouring threads in halves, and gives each of them the result.
/// The whole warp must call it.
template <int Members, class T>
__device__ __forceinline__ T fold_across(T value) {
#pragma unroll
  for (int half = Members / 2; half > 0; half /= 2) {
    Words<T> words(value);
#pragma unroll
    for (unsigned& word : words.word) word = __shfl_xor_sync(whole_warp, word, half);
    detail::add_to(value, words.value(value));
  }
  return value;
}

}  // namespace assay::backend::cuda
