#pragma once

// Sums of rows in Order::reproducible where neighbours in memory belong to different rows, as in
// LayoutLeft. Neighbouring threads, along x, then work on different blocks, so that their loads are
// coalesced. The few threads along y share the lanes of one block.

#include <assay/backend/cuda/sum.hpp>

namespace assay::backend::cuda {

inline constexpr int interleaved_loads = 8;

/// On a multiprocessor. With more, a thread has too few registers for its loads.
inline constexpr int interleaved_resident_threads = 1024;

/// Folds the values of the threads along y, at most `Members`, in halves. The first of them gets
/// the result.
template <int Members, int Threads, class T>
__device__ T fold_members(const T& own) {
  if (blockDim.y == 1) return own;
  __shared__ Uninitialized<T, Threads> values;
  values[rank_in_block()] = own;
  __syncthreads();
  if (threadIdx.y != 0) return own;
  T members[Members];
#pragma unroll
  for (unsigned y = 0; y < Members; ++y) {
    members[y] = y < blockDim.y ? values[y * blockDim.x + threadIdx.x] : detail::zero<T>();
  }
  return detail::fold_halves<Members>(members);
}

template <class T, int Members, int Threads, class Rows, class Out>
__global__ void __launch_bounds__(Threads, interleaved_resident_threads / Threads)
    interleaved_rows_kernel(const Rows rows, const detail::Divisor<> by_rows,
                            const Partials<T> partials, const Out out) {
  const Index task = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const auto part = static_cast<Index>(by_rows.quotient(task));
  const Index row = task - part * rows.count;
  const Index first = part * sum_block + threadIdx.y;
  const auto count = static_cast<int>(detail::lesser(rows.length - first, sum_block - threadIdx.y));
  let_follower_start();
  const T sum =
      fold_members<Members, Threads>(share_of_block<T, sum_lanes / Members, interleaved_loads>(
          rows[row], first, count, 0, blockDim.y));
  if (threadIdx.y == 0 && part < partials.per_row) {
    partials.store(row, static_cast<unsigned>(part), sum, out);
  }
}

/// A row that one round of loads covers gets fewer than `Members` threads. That keeps the order
/// only if each load has a lane of its own, as with four members.
template <class T, int Members, int Threads, class Rows, class Out>
void sum_interleaved_rows_with(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  const Index parts = std::max<Index>(1, detail::ceil_div(rows.length, sum_block));
  const int members = std::min(
      Members, 1 << member_bits_for(detail::lesser(rows.length, sum_block), interleaved_loads));
  const dim3 threads(Threads / members, members);
  sum_in_parts<T>(exec, rows.count, parts, out, [&](const Partials<T>& partials) {
    launch("assay::row_sums", exec, interleaved_rows_kernel<T, Members, Threads, Rows, Out>,
           detail::ceil_div(rows.count * parts, threads.x), threads, rows,
           detail::Divisor<>(rows.count), partials, out);
  });
}

template <class T, class Rows, class Out>
void sum_interleaved_rows(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  // Where a column is shorter than a warp's load, more members fetch its neighbours at once.
  if (rows.count < warp_threads && rows.length > sum_block) {
    return sum_interleaved_rows_with<T, 16, 512>(exec, rows, out);
  }
  sum_interleaved_rows_with<T, 4, 256>(exec, rows, out);
}

}  // namespace assay::backend::cuda
