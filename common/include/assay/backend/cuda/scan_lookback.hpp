#pragma once

#include <assay/backend/cuda/scan_chain.hpp>
#include <assay/detail/scan_problem.hpp>

namespace assay::backend::cuda {

/// Returns the total of the values that lower lanes hold, as if added from left to right.
template <class Problem, class T>
__device__ detail::Carry<T> earlier_lanes(const Problem& problem, int lane, const T& value) {
  T earlier = from_lane(value, detail::ignores_grouping<T> ? ::max(lane - 1, 0) : 0);
  if constexpr (detail::ignores_grouping<T>) {
#pragma unroll
    for (int distance = 1; distance < warp_threads; distance *= 2) {
      const T further = from_lane(earlier, ::max(lane - distance, 0));
      if (lane > distance) earlier = problem.join(further, earlier);
    }
  } else {
#pragma unroll
    for (int i = 1; i < warp_threads - 1; ++i) {
      const T next = from_lane(value, i);
      if (i < lane) earlier = problem.join(earlier, next);
    }
  }
  return lane == 0 ? detail::Carry<T>() : detail::Carry<T>(earlier);
}

/// What comes before a tile, gathered by the block's warps in one round trip to memory. Warp w adds
/// up the tiles of the batch w before this one; only for older batches does the block rely on a
/// prefix that another block had to wait for, and that one is old enough to be ready.
template <class Problem, class T = typename Problem::Value>
class Lookback {
  using Shape = typename Problem::Shape;
  using Carry = detail::Carry<T>;

 public:
  __device__ void gather(const Problem& problem, const ScanChain<T>& chain, Ticket ticket, int warp,
                         int lane, T value) {
    const int batch = static_cast<int>(ticket.tile / Shape::tiles_per_batch) - warp;
    if (batch < 0 || warp > recent_batches) return;
    if (warp == recent_batches) {
      await(chain.batch_prefixes + batch, lane == 0, ticket.tag, value);
      if (lane == 0) totals_[warp] = value;
      return;
    }
    const int tiles = warp == 0 ? ticket.tile % Shape::tiles_per_batch : Shape::tiles_per_batch;
    await(chain.tile_totals + batch * Shape::tiles_per_batch + lane, lane < tiles, ticket.tag,
          value);
    const T total = problem.join(earlier_lanes(problem, lane, value), value);
    if (lane == tiles - 1) totals_[warp] = total;
  }

  __device__ Carry earlier_batches(const Problem& problem, Ticket ticket) {
    const int batch = ticket.tile / Shape::tiles_per_batch;
    Carry carry = batch < recent_batches ? problem.seed : Carry();
    for (int age = ::min(batch, recent_batches); age > 0; --age)
      problem.append(carry, totals_[age]);
    return carry;
  }

  /// Returns all that comes before the tile. If it ends a batch, one thread passes on the total up
  /// to its end, for which it calls `tile_total()`.
  template <class Total>
  __device__ Carry before_tile(const Problem& problem, const ScanChain<T>& chain, Ticket ticket,
                               const Total& tile_total) {
    const Carry batches = earlier_batches(problem, ticket);
    const Carry tiles = earlier_tiles(ticket);
    if (threadIdx.x == 0 && (ticket.tile + 1) % Shape::tiles_per_batch == 0) {
      chain.batch_prefixes[ticket.tile / Shape::tiles_per_batch].post(
          problem.join(batches, problem.join(tiles, tile_total())), ticket.tag);
    }
    return problem.join(batches, tiles);
  }

  __device__ Carry earlier_tiles(Ticket ticket) {
    return ticket.tile % Shape::tiles_per_batch == 0 ? Carry() : Carry(totals_[0]);
  }

 private:
  /// Fewer leave blocks waiting for the prefix; more only add polling.
  static constexpr int recent_batches = 4;
  static_assert(recent_batches < Shape::groups_per_tile && Shape::tiles_per_batch == warp_threads);

  Uninitialized<T, recent_batches + 1> totals_;  ///< By the age of the batch.
};

}  // namespace assay::backend::cuda
