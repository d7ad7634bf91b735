#pragma once

// Scans of many interleaved rows with the grouping of ScanShape. Each row has a thread, whose loads
// are coalesced with its neighbours', so nothing goes through shared memory.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/detail/scan_walks.hpp>

namespace assay::backend::cuda {

inline constexpr int most_rows_per_block = 256;

/// A run of smaller values would not fit a thread's registers.
template <class T>
inline constexpr bool threads_can_hold_a_run = sizeof(T) >= 4;

template <class Scans, class T = typename Scans::Problem::Value>
__global__ void __launch_bounds__(most_rows_per_block) row_threads_kernel(const Scans scans) {
  constexpr int run = detail::ScanShape<T>::run;
  const Index row = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const auto problem = scans[detail::lesser(row, scans.rows - 1)];
  detail::RunPrefix<T> prefix;
  // Loads that need no branch are in flight together, so those past the end get the last element.
  Uninitialized<T, run> values, next;
  const auto fetch = [&](Index first) {
#pragma unroll
    for (int i = 0; i < run; ++i)
      next[i] = problem.read(detail::lesser(first + i, problem.size - 1));
  };
  fetch(0);
#pragma unroll 1
  for (Index first = 0; first < problem.size; first += run) {
#pragma unroll
    for (int i = 0; i < run; ++i) values[i] = next[i];
    if (first + run < problem.size) fetch(first + run);
    T total = values[0];
#pragma unroll
    for (int i = 0; i < run; ++i) {
      if (first + i == problem.size) break;
      if (i > 0) total = problem.join(total, values[i]);
      values[i] = problem.join(prefix.before_run(), total);
    }
    // Two warps may share a sector of memory, which is slow unless they write it at one time.
    __syncthreads();
#pragma unroll
    for (int i = 0; i < run; ++i) {
      if (first + i == problem.size) return;
      if (row < scans.rows) problem.out[first + i] = values[i];
    }
    prefix.pass(problem, first + run, total);
  }
}

template <class Scans>
void scan_rows_by_threads(const Kokkos::Cuda& exec, const Scans& scans) {
  // The blocks are as large as lets each multiprocessor have equally many.
  const Index share = detail::ceil_div(scans.rows, exec.cuda_device_prop().multiProcessorCount);
  const auto threads = static_cast<int>(detail::round_up(
      detail::ceil_div(share, detail::ceil_div(share, most_rows_per_block)), warp_threads));
  launch("assay::row_scans", exec, row_threads_kernel<Scans>, detail::ceil_div(scans.rows, threads),
         threads, scans);
}

}  // namespace assay::backend::cuda
