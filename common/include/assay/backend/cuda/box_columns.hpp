#pragma once

// Reduces a function over a box in any order. A thread finds its first point by division, and walks
// from there along the slowest dimension, so that it computes only one index for each term.

#include <assay/backend/cuda/partial_sums.hpp>
#include <assay/detail/best.hpp>
#include <assay/detail/scan_problem.hpp>

#include <cstdint>

namespace assay::backend::cuda {

/// Cuts a box into columns along its slowest dimension. The columns that start in the same few
/// planes are a layer, and are numbered as their first points are, which coalesces the loads.
struct BoxColumns {
  static constexpr int loads = 8;
  static constexpr int most_steps = 4 * loads;

  int planes;        ///< The slowest extent.
  int plane_points;  ///< At least 1.
  /// Between a column's points: so many planes have a point for each thread of a block.
  int step = static_cast<int>(detail::ceil_div(sum_threads, plane_points));
  int per_layer = step * plane_points;
  Index count = detail::ceil_div(planes, Index{most_steps} * step) * per_layer;
  detail::Divisor<std::uint32_t> by_layer{static_cast<std::uint32_t>(per_layer)};
  detail::Divisor<std::uint32_t> by_step{static_cast<std::uint32_t>(step)};

  /// Shorter columns have too few loads in flight.
  [[nodiscard]] bool are_long() const { return planes >= loads * step; }
};

/// What a thread makes of its column's values: their sum, or the Best of them.
template <class T>
struct OfColumn {
  T total = detail::zero<T>();

  template <class Value>
  __device__ void take(const Value& value, int /*index*/) {
    if constexpr (requires { typename T::Ranks; }) {
      total += T{T::Ranks::rank_of(value)};
    } else {
      detail::add_to(total, value);
    }
  }
  template <class NumberAt>
  __device__ T result(const NumberAt& /*number_at*/) const {
    return total;
  }
};

/// In either layout, a column's places come in index order, so the first of equal values stays.
template <class T>
  requires(T::has_place)
struct OfColumn<T> {
  using Ranks = typename T::Ranks;
  typename Ranks::Rank rank = Ranks::last();
  int steps = 0;

  __device__ void take(const typename T::Value& value, int steps_taken) {
    const auto other = Ranks::with_nans_alike(Ranks::rank_of(value));
    const bool wins = Ranks::beats(other, rank);
    rank = wins ? other : rank;
    steps = wins ? steps_taken : steps;
  }
  template <class NumberAt>
  __device__ T result(const NumberAt& number_at) const {
    return {rank, number_at(steps)};
  }
};

template <class T, class Term>
__device__ __forceinline__ T reduce_column(const Term& term, const BoxColumns& columns,
                                           unsigned column) {
  using Points = decltype(term.points);
  constexpr int slowest = Points::dimension(Points::rank - 1);
  const unsigned layer = columns.by_layer.quotient(column);
  auto start = term.points[column - layer * columns.per_layer];
  start.at[slowest] += layer * BoxColumns::most_steps * columns.step;
  if (start.at[slowest] >= static_cast<unsigned>(columns.planes)) return detail::zero<T>();
  const int steps = ::min(columns.by_step.quotient(columns.planes - 1 - start.at[slowest]) + 1,
                          BoxColumns::most_steps);
  const auto indices = term.points.indices(start);
  OfColumn<T> own;
  int done = 0;
  const auto take = [&]<int Count>(detail::Unrolled<Count>) {
    decltype(term.at(indices)) values[Count];
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      auto next = indices;
      next.at[slowest] += (done + i) * columns.step;
      values[i] = term.at(next);
    }
#pragma unroll
    for (int i = 0; i < Count; ++i) own.take(values[i], done + i);
    done += Count;
  };
#pragma unroll 1
  while (done + BoxColumns::loads <= steps) take(detail::Unrolled<BoxColumns::loads>());
#pragma unroll 1
  while (done + 3 <= steps) take(detail::Unrolled<3>());
#pragma unroll 1
  while (done < steps) take(detail::Unrolled<1>());
  return own.result([&](int steps_taken) {
    start.at[slowest] += steps_taken * columns.step;
    return term.points.in_index_order(start);
  });
}

template <class T, class Term, class Out>
__global__ void __launch_bounds__(sum_threads, function_blocks_per_multiprocessor)
    box_columns_kernel(const Term term, const BoxColumns columns, const Partials<T> partials,
                       const Out out) {
  const unsigned column = blockIdx.x * sum_threads + threadIdx.x;
  let_follower_start();
  const T own =
      column < columns.count ? reduce_column<T>(term, columns, column) : detail::zero<T>();
  const T of_block = pairwise_across_block(fold_across<warp_threads>(own));
  if (threadIdx.x == 0) partials.store(0, blockIdx.x, of_block, out);
}

/// Reduces the terms to a T, if they are those of a box that suits it, and says whether it did.
template <class T, class Rows, class Out>
bool try_reducing_in_columns([[maybe_unused]] const Kokkos::Cuda& exec,
                             [[maybe_unused]] const Rows& row, [[maybe_unused]] const Out& out) {
  if constexpr (requires { requires decltype(row.term)::has_columns; }) {
    using Points = decltype(row.term.points);
    if (row.length == 0) return false;
    const auto planes =
        static_cast<int>(row.term.points.extent(Points::dimension(Points::rank - 1)));
    const BoxColumns columns{planes, static_cast<int>(row.length / planes)};
    if (!columns.are_long()) return false;
    const Index blocks = detail::ceil_div(columns.count, sum_threads);
    sum_in_parts<T>(exec, 1, blocks, out, [&](const Partials<T>& partials) {
      launch("assay::sum", exec, box_columns_kernel<T, decltype(row.term), Out>, blocks,
             sum_threads, row.term, columns, partials, out);
    });
    return true;
  } else {
    return false;
  }
}

}  // namespace assay::backend::cuda
