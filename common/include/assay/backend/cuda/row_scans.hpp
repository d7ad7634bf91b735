#pragma once

// Scans of a matrix's rows in any grouping, with a warp for each row.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/detail/scan_problem.hpp>

namespace assay::backend::cuda {

inline constexpr int row_scan_threads = 256;

/// One round of loads covers the usual column of up to 128 levels.
inline constexpr int row_scan_loads = 4;

template <class Scans, class T = typename Scans::Problem::Value>
__global__ void __launch_bounds__(row_scan_threads) row_scans_kernel(const Scans scans) {
  const Index row = (Index{blockIdx.x} * row_scan_threads + threadIdx.x) / warp_threads;
  if (row >= scans.rows) return;
  const auto problem = scans[row];
  const int lane = threadIdx.x % warp_threads;
  detail::Carry<T> earlier;
  for (Index first = 0; first < problem.size; first += row_scan_loads * warp_threads) {
    // Places past the end get the last element, so that the operator sees only the caller's values.
    Uninitialized<T, row_scan_loads> values;
#pragma unroll
    for (int i = 0; i < row_scan_loads; ++i) {
      values[i] = problem.read(detail::lesser(first + i * warp_threads + lane, problem.size - 1));
    }
    __syncwarp();  // The scan may be in place.
#pragma unroll
    for (int i = 0; i < row_scan_loads; ++i) {
      const Index start = first + i * warp_threads;
      if (start >= problem.size) break;
      T value = values[i];
#pragma unroll
      for (int distance = 1; distance < warp_threads; distance *= 2) {
        const T lower = from_lane(value, ::max(lane - distance, 0));
        if (lane >= distance) value = problem.join(lower, value);
      }
      value = problem.join(earlier, value);
      if (start + lane < problem.size) problem.out[start + lane] = value;
      earlier = detail::Carry<T>(from_lane(value, warp_threads - 1));
    }
  }
}

template <class Scans>
void scan_rows_by_warps(const Kokkos::Cuda& exec, const Scans& scans) {
  launch("assay::row_scans", exec, row_scans_kernel<Scans>,
         detail::ceil_div(scans.rows * warp_threads, row_scan_threads), row_scan_threads, scans);
}

}  // namespace assay::backend::cuda
