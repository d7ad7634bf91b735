#pragma once

// The second step of a long sum: its parts are added in pairs, then pairs of pairs.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/backend/cuda/space.hpp>
#include <assay/detail/sum_portable.hpp>

#include <algorithm>
#include <bit>

namespace assay::backend::cuda {

using detail::sum_block;
using detail::sum_lanes;

inline constexpr int sum_threads = 256;

/// Of kernels that call a user's function, which may need many registers.
inline constexpr int function_blocks_per_multiprocessor = 3;

/// Adds the values of a warp's threads in pairs, then pairs of pairs.
template <class T>
__device__ T pairwise_across_warp(T value) {
#pragma unroll
  for (int step = 1; step < warp_threads; step *= 2) {
    detail::add_to(value, from_lane(value, (threadIdx.x ^ step) % warp_threads));
  }
  return value;
}

/// The same for one value from each warp of a block. Thread 0 gets the result.
template <class T>
__device__ T pairwise_across_block(const T& value) {
  __shared__ Uninitialized<T, warp_threads> of_warp;
  if (threadIdx.x % warp_threads == 0) of_warp[threadIdx.x / warp_threads] = value;
  __syncthreads();
  if (threadIdx.x >= warp_threads) return value;
  const bool exists = threadIdx.x < blockDim.x / warp_threads;
  return pairwise_across_warp(exists ? of_warp[threadIdx.x] : detail::zero<T>());
}

/// The sums of the parts of rows. Each of a row's `threads` adds `span` neighbouring ones, so they
/// are stored transposed, which coalesces the loads.
template <class T>
struct Partials {
  static constexpr int loads_in_flight = 8;
  static constexpr int max_threads = 1024;

  T* data;
  unsigned per_row;
  unsigned span;  ///< With several threads, a power of two and at least loads_in_flight.
  unsigned threads;

  __device__ T& at(Index row, unsigned thread, unsigned step) const {
    return data[(row * span + step) * threads + thread];
  }

  /// A row's only part is its result.
  template <class Out>
  __device__ void store(Index row, unsigned part, const T& sum, const Out& out) const {
    if (per_row == 1) {
      out[row] = sum;
    } else {
      at(row, part / span, part % span) = sum;
    }
  }
};

template <class T, class Out>
__global__ void __launch_bounds__(Partials<T>::max_threads)
    fold_kernel(const Partials<T> partials, const Out out) {
  constexpr int loads = Partials<T>::loads_in_flight;
  wait_for_leader();
  detail::PairwiseSum<T> own;
  for (unsigned done = 0; done < partials.span; done += loads) {
    T values[loads];
#pragma unroll
    for (int i = 0; i < loads; ++i) {
      const bool exists = threadIdx.x * partials.span + done + i < partials.per_row;
      values[i] = exists ? partials.at(blockIdx.x, threadIdx.x, done + i) : detail::zero<T>();
    }
    own.add(detail::fold_pairs<loads>(values));
  }
  const T sum = pairwise_across_block(pairwise_across_warp(own.total()));
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

template <class T, class Out>
__global__ void __launch_bounds__(sum_threads)
    fold_many_rows_kernel(const detail::FoldParts<T, Out> fold, const Index rows) {
  wait_for_leader();
  if (const Index row = Index{blockIdx.x} * sum_threads + threadIdx.x; row < rows) fold(row);
}

/// Calls `launch_parts(partials)`, whose kernel must store each part of each row, and adds them up.
template <class T, class Out, class Launch>
void sum_in_parts(const Kokkos::Cuda& exec, Index rows, Index parts, const Out& out,
                  const Launch& launch_parts) {
  Partials<T> partials{nullptr, static_cast<unsigned>(parts), static_cast<unsigned>(parts), 1};
  if (parts == 1) return launch_parts(partials);

  // So many rows keep the device busy with one thread each.
  constexpr Index many_rows = 4096;
  if (rows < many_rows) {
    partials.span = std::bit_ceil(static_cast<unsigned>(std::max<Index>(
        detail::ceil_div(parts, Partials<T>::max_threads), Partials<T>::loads_in_flight)));
    partials.threads = static_cast<unsigned>(
        detail::round_up(detail::ceil_div(parts, partials.span), warp_threads));
  }
  const detail::Scratch<detail::PartialSums, Kokkos::Cuda> scratch(
      exec, rows * partials.span * partials.threads * sizeof(T));
  partials.data = scratch.as<T>();
  launch_parts(partials);
  if (rows < many_rows) {
    launch_follower<fold_kernel<T, Out>>("assay::sum::fold", exec, rows, partials.threads, partials,
                                         out);
  } else {
    launch_follower<fold_many_rows_kernel<T, Out>>(
        "assay::sum::fold", exec, detail::ceil_div(rows, sum_threads), sum_threads,
        detail::FoldParts<T, Out>{partials.data, parts, out}, rows);
  }
}

}  // namespace assay::backend::cuda
