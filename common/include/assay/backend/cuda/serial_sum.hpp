#pragma once

// Sums of rows in Order::serial. A row is one thread's, but a warp fetches its 32 rows together
// through shared memory, so that the loads are coalesced.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/backend/cuda/space.hpp>
#include <assay/backend/cuda/team_sum.hpp>
#include <assay/detail/ordered_sum.hpp>

namespace assay::backend::cuda {

inline constexpr int serial_threads = 128;

template <class T, class Rows, class Out>
__global__ void __launch_bounds__(serial_threads)
    serial_rows_kernel(const Rows rows, const Out out) {
  // A cache line of each row at a time; more would not fit in registers.
  constexpr int columns = sizeof(T) <= 4 ? 32 : 16;
  constexpr int rows_per_load = warp_threads / columns;
  constexpr int pitch = columns + 1;  // Odd, so that the rows start in different banks.
  __shared__ Uninitialized<T, serial_threads * pitch> staged;

  const int lane = threadIdx.x % warp_threads;
  const Index first_row = Index{blockIdx.x} * serial_threads + threadIdx.x - lane;
  T* const stage = &staged[(threadIdx.x - lane) * pitch];
  const int column = lane % columns;
  T fetched[columns];
  const auto fetch = [&](Index done) {
#pragma unroll
    for (int i = 0; i < columns; ++i) {
      const Index row = first_row + i * rows_per_load + lane / columns;
      const bool exists = row < rows.count && done + column < rows.length;
      fetched[i] = exists ? rows[row](done + column) : detail::zero<T>();
    }
  };

  T sum = detail::zero<T>();
  fetch(0);
  for (Index done = 0; done < rows.length; done += columns) {
#pragma unroll
    for (int i = 0; i < columns; ++i) {
      stage[(i * rows_per_load + lane / columns) * pitch + column] = fetched[i];
    }
    __syncwarp();
    fetch(done + columns);
#pragma unroll
    for (int k = 0; k < columns; ++k) detail::add_to(sum, stage[lane * pitch + k]);
    __syncwarp();
  }
  if (first_row + lane < rows.count) out[first_row + lane] = sum;
}

template <class T, class Rows, class Out>
__global__ void __launch_bounds__(serial_threads)
    serial_row_kernel(const Rows rows, const Out out) {
  const T sum = team_serial_sum<T>(rows[blockIdx.x], 0, rows.length);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

template <class T, class Rows, class Out>
void sum_rows_serially(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  // Rows that can each have a block of their own, all at once, are fetched faster that way.
  if (rows.count <= detail::SpaceFacts<Kokkos::Cuda>::resident_teams(exec, serial_threads)) {
    return launch("assay::row_sums", exec, serial_row_kernel<T, Rows, Out>, rows.count,
                  serial_threads, rows, out);
  }
  launch("assay::row_sums", exec, serial_rows_kernel<T, Rows, Out>,
         detail::ceil_div(rows.count, serial_threads), serial_threads, rows, out);
}

}  // namespace assay::backend::cuda
