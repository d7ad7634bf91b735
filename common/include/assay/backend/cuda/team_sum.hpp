#pragma once

// Ordered sums by all threads of a block, whatever its shape. Each ends with a barrier after its
// last use of shared memory, so calls may follow one another.

#include <assay/backend/cuda/device.hpp>
#include <assay/detail/ordered_sum.hpp>

namespace assay::backend::cuda {

__device__ inline int rank_in_block() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ inline int block_threads() { return blockDim.y * blockDim.x; }

/// Values in shared memory at a time: 2 KiB of them, which costs a kernel no occupancy.
template <class T>
inline constexpr int staged_values =
    static_cast<int>(detail::round_up(detail::ceil_div(2048, sizeof(T)), detail::sum_lanes));

template <class T>
__device__ T* stage() {
  __shared__ Uninitialized<T, staged_values<T> + 1> values;
  return values.data();
}

/// All threads compute terms, and the first adds them.
template <class T, class Term>
__device__ T team_serial_sum(const Term& term, Index begin, Index end) {
  T* const terms = stage<T>();
  T& result = terms[staged_values<T>];
  T sum = detail::zero<T>();
  for (Index first = begin; first < end; first += staged_values<T>) {
    const auto count = static_cast<int>(detail::lesser(end - first, staged_values<T>));
    for (int i = rank_in_block(); i < count; i += block_threads()) terms[i] = term(first + i);
    __syncthreads();
    if (rank_in_block() == 0) {
#pragma unroll 8
      for (int i = 0; i < count; ++i) sum += terms[i];
      result = sum;
    }
    __syncthreads();
    sum = result;
  }
  __syncthreads();
  return sum;
}

/// The threads share out the lanes of several blocks of terms; then one thread folds each block.
template <class T, class Term>
__device__ T team_reproducible_sum(const Term& term, Index begin, Index end) {
  using detail::sum_block;
  using detail::sum_lanes;
  constexpr int blocks_at_once = staged_values<T> / sum_lanes;
  T* const lanes = stage<T>();
  detail::PairwiseSum<T> total;
  for (Index first = begin; first < end; first += blocks_at_once * sum_block) {
    const auto count = static_cast<int>(detail::lesser(end - first, blocks_at_once * sum_block));
    const int blocks = (count + sum_block - 1) / sum_block;
    for (int lane = rank_in_block(); lane < blocks * sum_lanes; lane += block_threads()) {
      const int start = lane / sum_lanes * sum_block;
      const int stop = ::min(start + sum_block, count);
      T sum = detail::zero<T>();
#pragma unroll 4
      for (int k = start + lane % sum_lanes; k < stop; k += sum_lanes) {
        sum += detail::rounded_term<T>(term, first + k);
      }
      lanes[lane] = sum;
    }
    __syncthreads();
    for (int block = rank_in_block(); block < blocks; block += block_threads()) {
      T* const own = lanes + block * sum_lanes;
      T halves[sum_lanes / 2];
#pragma unroll
      for (int j = 0; j < sum_lanes / 2; ++j) halves[j] = own[j] + own[j + sum_lanes / 2];
      own[0] = detail::fold_halves<sum_lanes / 2>(halves);
    }
    __syncthreads();
    if (end - begin <= sum_block) {
      const T only = lanes[0];
      __syncthreads();
      return only;
    }
    for (int block = 0; block < blocks; ++block) total.add(lanes[block * sum_lanes]);
    __syncthreads();
  }
  return total.total();
}

}  // namespace assay::backend::cuda
