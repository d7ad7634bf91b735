#pragma once

// How a warp moves its group of a scan between global and shared memory.

#include <assay/backend/cuda/device.hpp>
#include <assay/detail/scan_problem.hpp>

#include <cuda_pipeline_primitives.h>

#include <cstdint>
#include <type_traits>

namespace assay::backend::cuda {

/// Whether a whole group at `elements` can be moved as it is, 16 bytes at a time.
template <class T, class Elements>
__device__ bool is_vector_aligned(const Elements& elements) {
  if constexpr (std::is_convertible_v<Elements, const T*>) {
    return reinterpret_cast<std::uintptr_t>(elements) % sizeof(uint4) == 0;
  } else {
    return false;
  }
}

template <class T>
inline constexpr int vectors_per_group = detail::ScanShape<T>::group * sizeof(T) / sizeof(uint4);

/// Places past the end get the last element, so that the operator sees only the caller's values.
template <class Problem, class T>
__device__ void load_group(const Problem& problem, Index first, int lane, T* group) {
  constexpr int size = Problem::Shape::group;
  if (first + size <= problem.size && is_vector_aligned<T>(problem.in)) {
    const auto* from = reinterpret_cast<const uint4*>(&problem.in[first]);
#pragma unroll
    for (int step = 0; step < vectors_per_group<T>; step += warp_threads) {
      const int i = step + lane;
      if (i < vectors_per_group<T>) {
        __pipeline_memcpy_async(reinterpret_cast<uint4*>(group) + i, from + i, sizeof(uint4));
      }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
  } else if (first < problem.size) {
#pragma unroll
    for (int step = 0; step < size; step += warp_threads) {
      group[step + lane] = problem.read(detail::lesser(first + step + lane, problem.size - 1));
    }
  } else {
    const T last = problem.read(problem.size - 1);
    for (int i = lane; i < size; i += warp_threads) group[i] = last;
  }
  __syncwarp();
}

template <class Problem, class T>
__device__ void store_group(const Problem& problem, Index first, int lane, const T* group) {
  constexpr int size = Problem::Shape::group;
  if (first + size <= problem.size && is_vector_aligned<T>(problem.out)) {
    store_from_shared<vectors_per_group<T>>(reinterpret_cast<uint4*>(&problem.out[first]),
                                            reinterpret_cast<const uint4*>(group), lane);
  } else {
    __syncwarp();
    for (int i = lane; i < size && first + i < problem.size; i += warp_threads) {
      problem.out[first + i] = group[i];
    }
  }
}

/// Starts a copy that needs no register, where the types allow that. The caller commits it and
/// waits.
template <class T, class From>
__device__ __forceinline__ void fetch_to_shared(T& to, const From& from) {
  constexpr bool is_a_word = sizeof(T) == alignof(T) && sizeof(T) >= 4 && sizeof(T) <= 16;
  if constexpr (std::is_same_v<T, From> && is_a_word) {
    __pipeline_memcpy_async(&to, &from, sizeof(T));
  } else {
    to = detail::converted<T>(from);
  }
}

/// Scans a run in shared memory, in place. Its row has `left` values from its start on.
template <class Problem, class T>
__device__ __forceinline__ void scan_staged_run(const Problem& problem, T* run, int left,
                                                const detail::Carry<T>& before) {
  const auto write = [run](int i, const T& result) { run[i] = result; };
  if (left >= Problem::Shape::run) {
    problem.scan_run(run, detail::Unrolled<Problem::Shape::run>(), before, write);
  } else if (left > 0) {
    problem.scan_run(run, left, before, write);
  }
}

/// Starts a group on its way into the L2 cache.
template <class Problem, class T = typename Problem::Value>
__device__ void prefetch_group(const Problem& problem, Index first) {
  constexpr int size = Problem::Shape::group;
  if (first + size <= problem.size && is_vector_aligned<T>(problem.in)) {
    prefetch_to_l2(&problem.in[first], size * sizeof(T));
  }
}

}  // namespace assay::backend::cuda
