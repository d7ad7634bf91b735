#pragma once

// Scans of many interleaved rows with the grouping of ScanShape. Each row has a thread, whose loads
// are coalesced with its neighbours', so nothing goes through shared memory.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/detail/scan_walks.hpp>

namespace assay::backend::cuda {

/// Small blocks spread a few thousand rows over all multiprocessors.
inline constexpr int rows_per_block = 64;

/// A run of smaller values would not fit a thread's registers.
template <class T>
inline constexpr bool threads_can_hold_a_run = sizeof(T) >= 4;

template <class Scans, class T = typename Scans::Problem::Value>
__global__ void __launch_bounds__(rows_per_block) row_threads_kernel(const Scans scans) {
  constexpr int run = detail::ScanShape<T>::run;
  const Index row = Index{blockIdx.x} * rows_per_block + threadIdx.x;
  if (row >= scans.rows) return;
  const auto problem = scans[row];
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
      if (first + i == problem.size) return;
      if (i > 0) total = problem.join(total, values[i]);
      problem.out[first + i] = problem.join(prefix.before_run(), total);
    }
    prefix.pass(problem, first + run, total);
  }
}

template <class Scans>
void scan_rows_by_threads(const Kokkos::Cuda& exec, const Scans& scans) {
  launch("assay::row_scans", exec, row_threads_kernel<Scans>,
         detail::ceil_div(scans.rows, rows_per_block), rows_per_block, scans);
}

}  // namespace assay::backend::cuda
