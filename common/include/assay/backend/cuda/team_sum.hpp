#pragma once

// Sums by all threads of a block, whatever its shape. They pass their values through shared memory
// in such a way that calls may follow one another.

#include <assay/backend/cuda/device.hpp>
#include <assay/detail/ordered_sum.hpp>

namespace assay::backend::cuda {

using detail::sum_block;
using detail::sum_lanes;

/// Terms in shared memory at a time: 2 KiB of them, which costs a kernel no occupancy.
template <class T>
inline constexpr int staged_values =
    static_cast<int>(detail::round_up(detail::ceil_div(2048, sizeof(T)), sum_lanes));

/// May be written at once: no call reads it after its last barrier.
template <class T>
__device__ T* stage() {
  __shared__ Uninitialized<T, staged_values<T>> values;
  return values.data();
}

/// May be written only after a barrier, since calls return what they read here.
template <class T>
__device__ T& shared_result() {
  __shared__ Uninitialized<T> value;
  return value[0];
}

/// All threads compute terms. The lanes of a pack go to one thread, which is the same in each call,
/// so a pack is evaluated once even if two calls share it.
template <class T, class Term>
__device__ void stage_terms(const Term& term, Index first, int count) {
  T* const terms = stage<T>();
  if constexpr (constexpr int lanes = detail::terms_per_pack<Term>; lanes == 1) {
#pragma unroll 1
    for (int i = rank_in_block(); i < count; i += 2 * block_threads()) {
      // Both are fetched before either is stored.
      const int next = i + block_threads();
      const T value = term(first + i);
      if (next < count) terms[next] = term(first + next);
      terms[i] = value;
    }
  } else {
    const int round = lanes * block_threads();
    const auto into_round = static_cast<int>((first % round + round) % round);
    for (int start = rank_in_block() * lanes - into_round; start < count; start += round) {
#pragma unroll
      for (int i = start; i < start + lanes; ++i) {
        if (i >= 0 && i < count) terms[i] = term(first + i);
      }
    }
  }
  __syncthreads();
}

/// So few terms in memory are summed sooner by one warp than by a team that must then combine its
/// sums: a team for a short row is limited by the instructions that its warps issue.
template <class Term>
__device__ bool suits_first_warp(Index count) {
  return detail::is_stored<Term> && count <= 8 * sum_lanes && block_threads() >= warp_threads;
}

/// In Order::reproducible. The threads of the first warp are the lanes.
template <class T, class Term>
__device__ T first_warp_sum(const Term& term, Index begin, int count) {
  const int rank = rank_in_block();
  T sum = detail::zero<T>();
  if (rank < sum_lanes) {
    constexpr int loads = 4;
#pragma unroll 1
    for (int done = rank; done < count; done += loads * sum_lanes) {
      T terms[loads];
#pragma unroll
      for (int i = 0; i < loads; ++i) {
        const int k = done + i * sum_lanes;
        terms[i] = k < count ? term(begin + k) : detail::zero<T>();
      }
#pragma unroll
      for (const T& value : terms) detail::add_to(sum, value);
    }
    sum = fold_across<sum_lanes>(sum);
  }
  __syncthreads();
  if (block_threads() == warp_threads) return sum;
  if (rank == 0) shared_result<T>() = sum;
  __syncthreads();
  return shared_result<T>();
}

/// Each thread adds its share, each warp its threads' sums, and every thread those of the warps.
template <class T, class Term>
__device__ T team_fast_sum(const Term& term, Index begin, Index end) {
  if (suits_first_warp<Term>(end - begin))
    return first_warp_sum<T>(term, begin, static_cast<int>(end - begin));
  const int rank = rank_in_block();
  const int threads = block_threads();
  T sum = detail::zero<T>();
#pragma unroll 1
  for (Index k = begin + rank; k < end; k += 2 * threads) {
    const T first = term(k);
    sum += k + threads < end ? first + term(k + threads) : first;
  }

  const int lane = rank % warp_threads;
  const int lanes = ::min(threads - (rank - lane), warp_threads);
  const unsigned present = whole_warp >> (warp_threads - lanes);
#pragma unroll
  for (int half = warp_threads / 2; half > 0; half /= 2) {
    const T other = from_lane(sum, lane + half, present);
    if (lane + half < lanes) sum += other;
  }
  T* const of_warp = stage<T>();
  if (lane == 0) of_warp[rank / warp_threads] = sum;
  __syncthreads();
  if (rank == 0) {
#pragma unroll 4
    for (int warp = 1; warp * warp_threads < threads; ++warp) sum += of_warp[warp];
    shared_result<T>() = sum;
  }
  __syncthreads();
  return shared_result<T>();
}

/// The first thread adds all terms.
template <class T, class Term>
__device__ T team_serial_sum(const Term& term, Index begin, Index end) {
  T sum = detail::zero<T>();
  for (Index first = begin; first < end; first += staged_values<T>) {
    const auto count = static_cast<int>(detail::lesser(end - first, staged_values<T>));
    stage_terms<T>(term, first, count);
    if (rank_in_block() == 0) {
      const T* const terms = stage<T>();
#pragma unroll 8
      for (int i = 0; i < count; ++i) detail::add_to(sum, terms[i]);
      shared_result<T>() = sum;
    }
    __syncthreads();
    sum = shared_result<T>();
  }
  return sum;
}

/// Folds the lanes of each of `blocks` blocks in halves, into its first.
template <class T>
__device__ void fold_shared_lanes(T* lanes, int blocks) {
#pragma unroll 1
  for (int half = sum_lanes / 2; half > 0; half /= 2) {
    __syncthreads();
#pragma unroll 1
    for (int j = rank_in_block(); j < blocks * sum_lanes; j += block_threads()) {
      if (j % sum_lanes < half) detail::add_to(lanes[j], lanes[j + half]);
    }
  }
  __syncthreads();
}

/// The reproducible sum of at most a block of terms, by a team of less than a warp.
template <class T, class Term>
__device__ T small_team_block_sum(const Term& term, Index first, int count) {
  __shared__ Uninitialized<T, sum_lanes> lanes;
  const T* const terms = stage<T>();
#pragma unroll 1
  for (int done = 0; done < count; done += staged_values<T>) {
    const int staged = ::min(count - done, staged_values<T>);
    stage_terms<T>(term, first + done, staged);
#pragma unroll 1
    for (int lane = rank_in_block(); lane < sum_lanes; lane += block_threads()) {
      if (done == 0) lanes[lane] = detail::zero<T>();
#pragma unroll 1
      for (int k = lane; k < staged; k += sum_lanes) detail::add_to(lanes[lane], terms[k]);
    }
    __syncthreads();
  }
  fold_shared_lanes(lanes.data(), 1);
  return lanes[0];
}

/// The same for any team. The threads of its first warp are the lanes. `count` is at least 1.
template <class T, class Term>
__device__ T team_block_sum(const Term& term, Index first, int count) {
  if (block_threads() < warp_threads) return small_team_block_sum<T>(term, first, count);
  const int rank = rank_in_block();
  const T* const terms = stage<T>();
  T sum = detail::zero<T>();
#pragma unroll 1
  for (int done = 0; done < count; done += staged_values<T>) {
    const int staged = ::min(count - done, staged_values<T>);
    if (done > 0) __syncthreads();
    stage_terms<T>(term, first + done, staged);
    if (rank < sum_lanes) {
#pragma unroll
      for (int k = 0; k < staged_values<T>; k += sum_lanes) {
        if (k + rank < staged) detail::add_to(sum, terms[k + rank]);
      }
    }
  }
  if (rank < sum_lanes) {
    sum = fold_across<sum_lanes>(sum);
    if (rank == 0) shared_result<T>() = sum;
  }
  __syncthreads();
  return shared_result<T>();
}

/// Terms that are in memory need no stage, so the threads share out the lanes of several blocks.
template <class T, class Term>
__device__ T team_sum_of_stored_blocks(const Term& term, Index begin, Index end) {
  constexpr int blocks_at_once = staged_values<T> / sum_lanes;
  T* const lanes = stage<T>();
  detail::PairwiseSum<T> total;
  for (Index first = begin; first < end; first += blocks_at_once * sum_block) {
    const auto count = static_cast<int>(detail::lesser(end - first, blocks_at_once * sum_block));
    const int blocks = (count + sum_block - 1) / sum_block;
#pragma unroll 1
    for (int lane = rank_in_block(); lane < blocks * sum_lanes; lane += block_threads()) {
      const int start = lane / sum_lanes * sum_block;
      const int stop = ::min(start + sum_block, count);
      T sum = detail::zero<T>();
#pragma unroll 4
      for (int k = start + lane % sum_lanes; k < stop; k += sum_lanes)
        detail::add_to(sum, term(first + k));
      lanes[lane] = sum;
    }
    fold_shared_lanes(lanes, blocks);
#pragma unroll 1
    for (int block = 0; block < blocks; ++block) total.add(lanes[block * sum_lanes]);
    __syncthreads();
  }
  return total.total();
}

template <class T, class Term>
__device__ T team_reproducible_sum(const Term& term, Index begin, Index end) {
  if (suits_first_warp<Term>(end - begin))
    return first_warp_sum<T>(term, begin, static_cast<int>(end - begin));
  if (end - begin <= sum_block)
    return team_block_sum<T>(term, begin, static_cast<int>(end - begin));
  if constexpr (detail::is_stored<Term>) {
    return team_sum_of_stored_blocks<T>(term, begin, end);
  } else {
    detail::PairwiseSum<T> total;
    for (Index first = begin; first < end; first += sum_block) {
      total.add(
          team_block_sum<T>(term, first, static_cast<int>(detail::lesser(end - first, sum_block))));
    }
    return total.total();
  }
}

}  // namespace assay::backend::cuda
