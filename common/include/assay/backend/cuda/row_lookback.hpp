#pragma once

// How the warps that scan the groups of one row pass their totals on.

#include <assay/backend/cuda/scan_chain.hpp>
#include <assay/detail/scan_problem.hpp>

namespace assay::backend::cuda {

/// How many mailboxes a row needs: one for each group, tile and batch.
template <class T>
__host__ __device__ Index mailboxes_per_row(Index groups) {
  using Shape = detail::ScanShape<T>;
  const Index tiles = groups / Shape::groups_per_tile;
  return groups + tiles + tiles / Shape::tiles_per_batch;
}

/// What a warp learns from the earlier groups of its row, and tells the later ones. A lane has a
/// mailbox of the tile's earlier groups, and one of the batch's earlier tiles. The last lane has
/// that of the earlier batches in its place.
template <class T>
class RowLookback {
  using Shape = detail::ScanShape<T>;
  using Carry = detail::Carry<T>;
  static constexpr int last_lane = warp_threads - 1;

 public:
  /// Fetches what is there already, without waiting. With many rows, that is all.
  __device__ RowLookback(Mailbox<T>* of_row, int groups, int group, unsigned tag, int lane)
      : of_groups_(of_row), groups_(groups), group_(group), tag_(tag), lane_(lane) {
    wants_group_ = lane < group_in_tile() && !group_mailbox()->try_fetch(fetched_[0], tag);
    wants_tile_ = (lane == last_lane ? batch() > 0 : lane < tile_in_batch()) &&
                  !tile_mailbox()->try_fetch(fetched_[1], tag);
  }

  /// Returns all that comes before the group. `total` is the group's own, if it is whole.
  template <class Problem>
  __device__ Carry exchange(const Problem& problem, const T& total) {
    const bool tells = lane_ == 0 && group_ + 1 < groups_;
    const bool ends_tile = group_in_tile() + 1 == Shape::groups_per_tile;
    if (tells) of_groups_[group_].post(total, tag_);
    await(group_mailbox(), wants_group_, tag_, fetched_[0]);
    const Carry groups = total_of_lanes(problem, fetched_[0], group_in_tile());
    if (tells && ends_tile) of_tiles()[tile()].post(problem.join(groups, total), tag_);
    await(tile_mailbox(), wants_tile_ && lane_ != last_lane, tag_, fetched_[1]);
    const Carry tiles = total_of_lanes(problem, fetched_[1], tile_in_batch());
    // Each batch waits for the one before, so this wait comes last, with little work after it.
    await(tile_mailbox(), wants_tile_ && lane_ == last_lane, tag_, fetched_[1]);
    const Carry batches = batch() > 0 ? Carry(from_lane(fetched_[1], last_lane)) : Carry();
    if (tells && ends_tile && tile_in_batch() + 1 == Shape::tiles_per_batch) {
      of_batches()[batch()].post(
          problem.join(batches, problem.join(tiles, problem.join(groups, total))), tag_);
    }
    return problem.join(problem.join(batches, tiles), groups);
  }

 private:
  template <class Problem>
  __device__ static Carry total_of_lanes(const Problem& problem, const T& value, int lanes) {
    Carry total;
#pragma unroll 8
    for (int lane = 0; lane < lanes; ++lane) problem.append(total, from_lane(value, lane));
    return total;
  }

  __device__ int group_in_tile() const { return group_ % Shape::groups_per_tile; }
  __device__ int tile() const { return group_ / Shape::groups_per_tile; }
  __device__ int tile_in_batch() const { return tile() % Shape::tiles_per_batch; }
  __device__ int batch() const { return tile() / Shape::tiles_per_batch; }
  __device__ Mailbox<T>* of_tiles() const { return of_groups_ + groups_; }
  __device__ Mailbox<T>* of_batches() const {
    return of_tiles() + groups_ / Shape::groups_per_tile;
  }
  __device__ const Mailbox<T>* group_mailbox() const {
    return of_groups_ + (group_ - group_in_tile() + lane_);
  }
  __device__ const Mailbox<T>* tile_mailbox() const {
    return lane_ == last_lane ? of_batches() + (batch() - 1)
                              : of_tiles() + (tile() - tile_in_batch() + lane_);
  }

  Mailbox<T>* of_groups_;
  int groups_, group_;
  unsigned tag_;
  int lane_;
  bool wants_group_, wants_tile_;
  Uninitialized<T, 2> fetched_;
};

}  // namespace assay::backend::cuda
