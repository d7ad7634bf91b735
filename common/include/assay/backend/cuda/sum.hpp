#pragma once

// Sums of rows in Order::reproducible. A whole view is one long row.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/backend/cuda/space.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/scratch.hpp>

#include <algorithm>
#include <bit>

namespace assay::backend::cuda {

using detail::sum_block;
using detail::sum_lanes;

inline constexpr int sum_threads = 256;
inline constexpr int sum_warps = sum_threads / warp_threads;

/// A long row has a warp for each block of terms, with all of the block's loads in flight at once.
inline constexpr int long_row_loads = sum_block / warp_threads;

/// A short row has half a warp: that still reads whole cache lines, and halves the shuffles for
/// each row. One round of loads covers the usual column of up to 128 levels.
inline constexpr int short_row_threads = 16;
inline constexpr int short_row_loads = 8;

/// `Width` neighbouring threads sum at most a block of terms; the first of them gets the result.
/// Each issues `Loads` loads before it uses one. The whole warp must call it.
template <class T, int Width, int Loads, class Term>
__device__ T shared_block_sum(const Term& term, Index first, int count) {
  constexpr int own_lanes = sum_lanes / Width;
  const int member = threadIdx.x % Width;
  T lanes[own_lanes];
#pragma unroll
  for (T& lane : lanes) lane = detail::zero<T>();
#pragma unroll 1
  for (int done = member; done < count; done += Width * Loads) {
    T terms[Loads];
#pragma unroll
    for (int i = 0; i < Loads; ++i) {
      terms[i] = done + i * Width < count ? term(first + done + i * Width) : detail::zero<T>();
    }
#pragma unroll
    for (int i = 0; i < Loads; ++i) {
      if constexpr (!detail::is_stored<Term>) detail::keep_rounded(terms[i]);
      lanes[i % own_lanes] += terms[i];
    }
  }
  T sum = detail::fold_halves<own_lanes>(lanes);
#pragma unroll
  for (int half = Width / 2; half > 0; half /= 2) {
    sum += from_lane(sum, (threadIdx.x ^ half) % warp_threads);
  }
  return sum;
}

/// Adds the values of a warp's threads in pairs, then pairs of pairs.
template <class T>
__device__ T pairwise_across_warp(T value) {
#pragma unroll
  for (int step = 1; step < warp_threads; step *= 2) {
    value += from_lane(value, (threadIdx.x ^ step) % warp_threads);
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

template <class T, class Rows, class Out>
__global__ void __launch_bounds__(sum_threads) short_rows_kernel(const Rows rows, const Out out) {
  const Index row = (Index{blockIdx.x} * sum_threads + threadIdx.x) / short_row_threads;
  const bool exists = row < rows.count;
  const T sum = shared_block_sum<T, short_row_threads, short_row_loads>(
      rows[exists ? row : 0], 0, exists ? static_cast<int>(rows.length) : 0);
  if (exists && threadIdx.x % short_row_threads == 0) out[row] = sum;
}

/// The partial sums of long rows. A thread of fold_kernel adds `span` neighbouring ones, so they
/// are stored transposed, which coalesces its loads.
template <class T>
struct Partials {
  static constexpr int loads_in_flight = 8;
  static constexpr int max_threads = 1024;

  T* data;
  unsigned per_row;
  unsigned span;  ///< A power of two, at least loads_in_flight.
  unsigned threads;

  __device__ T& at(Index row, unsigned thread, unsigned step) const {
    return data[(row * span + step) * threads + thread];
  }
};

/// Left to itself, the compiler saves registers for more blocks, and keeps fewer loads in flight.
inline constexpr int long_row_blocks_per_multiprocessor = 2;

/// Each block sums one part of a row, with a warp for each block of terms.
template <class T, class Rows, class Out>
__global__ void __launch_bounds__(sum_threads, long_row_blocks_per_multiprocessor)
    long_rows_kernel(const Rows rows, const Partials<T> partials, const Out out) {
  const unsigned row = blockIdx.x / partials.per_row;
  const unsigned part = blockIdx.x % partials.per_row;
  const Index first = (Index{part} * sum_warps + threadIdx.x / warp_threads) * sum_block;
  const auto count = static_cast<int>(detail::lesser(rows.length - first, sum_block));
  let_follower_start();
  const T sum = pairwise_across_block(
      shared_block_sum<T, warp_threads, long_row_loads>(rows[row], first, count));
  if (threadIdx.x != 0) return;
  if (partials.per_row == 1) {
    out[row] = sum;
  } else {
    partials.at(row, part / partials.span, part % partials.span) = sum;
  }
}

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
#pragma unroll
    for (int step = 1; step < loads; step *= 2) {
#pragma unroll
      for (int i = 0; i < loads; i += 2 * step) values[i] += values[i + step];
    }
    own.add(values[0]);
  }
  const T sum = pairwise_across_block(pairwise_across_warp(own.total()));
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

struct PartialSums;

template <class T, class Rows, class Out>
void sum_long_rows(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  const auto parts = static_cast<unsigned>(detail::ceil_div(rows.length, sum_warps * sum_block));
  const unsigned span = std::bit_ceil(static_cast<unsigned>(std::max<Index>(
      detail::ceil_div(parts, Partials<T>::max_threads), Partials<T>::loads_in_flight)));
  const auto threads =
      static_cast<unsigned>(detail::round_up(detail::ceil_div(parts, span), warp_threads));
  const detail::Scratch<PartialSums, Kokkos::Cuda> scratch(
      exec, parts == 1 ? 0 : rows.count * span * threads * sizeof(T));
  const Partials<T> partials{scratch.as<T>(), parts, span, threads};
  launch("assay::sum", exec, long_rows_kernel<T, Rows, Out>, rows.count * parts, sum_threads, rows,
         partials, out);
  if (parts == 1) return;
  launch_follower<fold_kernel<T, Out>>("assay::sum::fold", exec, rows.count, threads, partials,
                                       out);
}

template <class T, class Rows, class Out>
void sum_rows(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  if (rows.length > sum_block) return sum_long_rows<T>(exec, rows, out);
  launch("assay::row_sums", exec, short_rows_kernel<T, Rows, Out>,
         detail::ceil_div(rows.count * short_row_threads, sum_threads), sum_threads, rows, out);
}

}  // namespace assay::backend::cuda
