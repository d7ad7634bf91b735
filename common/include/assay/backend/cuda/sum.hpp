#pragma once

// Sums in Order::reproducible of rows whose terms are neighbours in memory. A whole view is one
// long row.

#include <assay/backend/cuda/best.hpp>
#include <assay/backend/cuda/partial_sums.hpp>
#include <assay/detail/sum_terms.hpp>

namespace assay::backend::cuda {

inline constexpr int sum_warps = sum_threads / warp_threads;

/// A long row has a warp for each block of terms, with all of the block's loads in flight at once.
inline constexpr int long_row_loads = sum_block / warp_threads;

inline constexpr int narrow_row_loads = 4;

/// What one of `members` threads adds of at most a block of terms: every `members`th term, in
/// `Lanes` lanes that it then folds. It issues `Loads` loads before it uses one. The members' lanes
/// must be sum_lanes together, unless one round of loads covers all terms.
template <class T, int Lanes, int Loads, class Term>
__device__ __forceinline__ T share_of_block(const Term& term, Index first, int count, int member,
                                            int members) {
  T lanes[Lanes];
#pragma unroll
  for (T& lane : lanes) lane = detail::zero<T>();
#pragma unroll 1
  for (int done = 0; done < count; done += members * Loads) {
    T terms[Loads];
#pragma unroll
    for (int i = 0; i < Loads; ++i) {
      const int k = done + i * members;
      terms[i] = k + member < count ? term(first + member + k) : detail::zero<T>();
    }
#pragma unroll
    for (int i = 0; i < Loads; ++i) {
      if constexpr (!detail::is_stored<Term>) detail::keep_rounded(terms[i]);
      detail::add_to(lanes[i % Lanes], terms[i]);
    }
  }
  return detail::fold_halves<Lanes>(lanes);
}

/// `Members` neighbouring threads, a power of two, sum at most a block of terms, and all get the
/// result. The whole warp must call it.
template <class T, int Members, int Loads, class Term>
__device__ __forceinline__ T shared_block_sum(const Term& term, Index first, int count) {
  constexpr int lanes = Loads < sum_lanes / Members ? Loads : sum_lanes / Members;
  return fold_across<Members>(
      share_of_block<T, lanes, Loads>(term, first, count, threadIdx.x % Members, Members));
}

template <class T, int Members, int Loads, class Rows, class Out>
__global__ void __launch_bounds__(sum_threads) short_rows_kernel(const Rows rows, const Out out) {
  const Index row = (Index{blockIdx.x} * sum_threads + threadIdx.x) / Members;
  const bool exists = row < rows.count;
  const int count = exists ? static_cast<int>(rows.length) : 0;
  if constexpr (Loads == narrow_row_loads) __builtin_assume(count <= Members * Loads);
  const T sum = shared_block_sum<T, Members, Loads>(rows[exists ? row : 0], 0, count);
  if (exists && threadIdx.x % Members == 0) out[row] = sum;
}

template <class T, int Members, int Loads, class Rows, class Out>
void sum_short_rows(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  launch("assay::row_sums", exec, short_rows_kernel<T, Members, Loads, Rows, Out>,
         detail::ceil_div(rows.count * Members, sum_threads), sum_threads, rows, out);
}

/// A warp sums a whole block of terms, without a branch. A user's function may need many registers
/// and loads of its own.
template <class T, class Term>
__device__ __forceinline__ T whole_block_sum(const Term& term, Index first) {
  constexpr int loads = detail::is_function<Term> ? 8 : sizeof(T) > 8 ? 16 : long_row_loads;
  first += threadIdx.x % warp_threads;
  T sum = detail::zero<T>();
#pragma unroll 1
  for (int done = 0; done < long_row_loads; done += loads) {
    T terms[loads];
#pragma unroll
    for (int i = 0; i < loads; ++i) terms[i] = term(first + (done + i) * warp_threads);
#pragma unroll
    for (T& value : terms) {
      if constexpr (!detail::is_stored<Term>) detail::keep_rounded(value);
      detail::add_to(sum, value);
    }
  }
  return fold_across<warp_threads>(sum);
}

/// The sum of at most a block of a long row's terms, in every thread of the warp. All threads of
/// the block must call it.
template <class T, class Rows>
__device__ __forceinline__ T warp_block_sum(const Rows& rows, Index row, Index first,
                                            [[maybe_unused]] bool is_last_part) {
  const auto count = static_cast<int>(detail::lesser(rows.length - first, sum_block));
  if constexpr (detail::is_computed<detail::TermOf<Rows>>) {
    // A term takes so long to compute that each would get a branch of its own, and its load would
    // wait for the one before. Only the last block needs those, and all threads share it out.
    __shared__ Uninitialized<T, sum_block> rest;
    if (is_last_part) {
      const auto left_over = static_cast<int>(rows.length % sum_block);
#pragma unroll 1
      for (int k = threadIdx.x; k < left_over; k += blockDim.x)
        rest[k] = rows[row](rows.length - left_over + k);
      __syncthreads();
    }
    if constexpr (requires { requires T::has_place; }) {
      if (count == sum_block) return whole_block_best<T>(rows[row], first);
    } else {
      if (count == sum_block) return whole_block_sum<T>(rows[row], first);
    }
    return shared_block_sum<T, warp_threads, 8>(detail::StoredTerms<T>{rest.data()}, 0, count);
  } else {
    return shared_block_sum<T, warp_threads, long_row_loads>(rows[row], first, count);
  }
}

/// Left to itself, the compiler saves registers for more blocks, and keeps fewer loads in flight.
template <class Rows>
inline constexpr int long_row_blocks_per_multiprocessor =
    detail::is_function<detail::TermOf<Rows>> ? function_blocks_per_multiprocessor : 2;

/// Each block sums one part of a row, with a warp for each block of terms.
template <class T, class Rows, class Out>
__global__ void __launch_bounds__(sum_threads, long_row_blocks_per_multiprocessor<Rows>)
    long_rows_kernel(const Rows rows, const Partials<T> partials, const Out out) {
  const unsigned row = blockIdx.x / partials.per_row;
  const unsigned part = blockIdx.x % partials.per_row;
  const Index first = (Index{part} * sum_warps + threadIdx.x / warp_threads) * sum_block;
  let_follower_start();
  const T sum =
      pairwise_across_block(warp_block_sum<T>(rows, row, first, part + 1 == partials.per_row));
  if (threadIdx.x == 0) partials.store(row, part, sum, out);
}

template <class T, class Rows, class Out>
void sum_long_rows(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  const Index blocks = std::max<Index>(1, detail::ceil_div(rows.length, sum_block));
  const Index parts = detail::ceil_div(blocks, sum_warps);
  const Index warps =
      detail::is_computed<detail::TermOf<Rows>> ? sum_warps : detail::lesser(blocks, sum_warps);
  const auto threads = static_cast<unsigned>(warps * warp_threads);
  sum_in_parts<T>(exec, rows.count, parts, out, [&](const Partials<T>& partials) {
    launch("assay::sum", exec, long_rows_kernel<T, Rows, Out>, rows.count * parts, threads, rows,
           partials, out);
  });
}

inline constexpr int few_terms = 1024;

/// In any order, with a thread for each term. Its time is that of a launch and one load.
template <class T, class Term, class Out>
__global__ void __launch_bounds__(few_terms)
    few_terms_kernel(const Term term, const unsigned count, const Out out) {
  T own = detail::zero<T>();
  if (threadIdx.x < count) detail::add_to(own, term(threadIdx.x));
  const T sum = pairwise_across_block(pairwise_across_warp(own));
  if (threadIdx.x == 0) out[0] = sum;
}

template <class T, class Term, class Out>
void sum_few_terms(const Kokkos::Cuda& exec, const detail::OneRow<Term>& row, const Out& out) {
  const Index threads = detail::round_up(std::max<Index>(row.length, 1), warp_threads);
  launch("assay::sum", exec, few_terms_kernel<T, Term, Out>, 1, static_cast<unsigned>(threads),
         row.term, static_cast<unsigned>(row.length), out);
}

template <class T, class Rows, class Out>
void sum_matrix_rows(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  if (rows.length > sum_block) return sum_long_rows<T>(exec, rows, out);
  if constexpr (requires { requires std::is_pointer_v<decltype(rows.matrix.first)>; }) {
    // A narrow row has as few threads as cover it with one round of loads.
    if (rows.length <= 2 * narrow_row_loads)
      return sum_short_rows<T, 2, narrow_row_loads>(exec, rows, out);
    if (rows.length <= 4 * narrow_row_loads)
      return sum_short_rows<T, 4, narrow_row_loads>(exec, rows, out);
    if (rows.length <= 8 * narrow_row_loads)
      return sum_short_rows<T, 8, narrow_row_loads>(exec, rows, out);
    if (rows.length <= 16 * narrow_row_loads)
      return sum_short_rows<T, 16, narrow_row_loads>(exec, rows, out);
  }
  // Half a warp still reads whole cache lines, and one round covers a column of 128 levels.
  sum_short_rows<T, 16, 8>(exec, rows, out);
}

}  // namespace assay::backend::cuda
