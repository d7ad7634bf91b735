#pragma once

// A team's scan in any grouping, by its first warp.

#include <assay/backend/cuda/device.hpp>
#include <assay/detail/scan_problem.hpp>

namespace assay::backend::cuda {

/// The whole warp must call it.
template <class Problem, class T = typename Problem::Value>
__device__ __forceinline__ void scan_in_a_warp(const Problem& problem) {
  constexpr int loads = 2;
  const int lane = rank_in_block() % warp_threads;
  detail::Carry<T> earlier;
  for (Index first = 0; first < problem.size; first += loads * warp_threads) {
    const auto count = static_cast<int>(detail::lesser(problem.size - first, loads * warp_threads));
    // Places past the end get the last element, so that the operator sees only the caller's values.
    Uninitialized<T, loads> values;
#pragma unroll
    for (int i = 0; i < loads; ++i) {
      values[i] = problem.read(first + ::min(i * warp_threads + lane, count - 1));
    }
    __syncwarp();  // The scan may be in place.
#pragma unroll
    for (int i = 0; i < loads; ++i) {
      if (i * warp_threads >= count) break;
      T value = values[i];
#pragma unroll
      for (int distance = 1; distance < warp_threads; distance *= 2) {
        const T lower = from_lane(value, lane - distance);
        if (lane >= distance) value = problem.join(lower, value);
      }
      value = problem.join(earlier, value);
      if (const int k = i * warp_threads + lane; k < count) problem.out[first + k] = value;
      earlier = detail::Carry<T>(from_lane(value, warp_threads - 1));
    }
  }
}

}  // namespace assay::backend::cuda
