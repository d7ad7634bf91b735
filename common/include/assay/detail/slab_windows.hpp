#pragma once

// How Order::reproducible is shared out over a view whose slabs are interleaved (see Slabs).
// A block of terms belongs to the slab in which it starts, and a window is a few neighbouring
// blocks of one slab. The same windows of neighbouring slabs lie side by side in memory.

#include <assay/detail/ordered_sum.hpp>

namespace assay::detail {

/// The terms from `origin + begin` to before `origin + end`. A block starts at the first of them.
/// `origin` is the same place in every slab, and `begin` is below sum_block.
struct SlabWindow {
  Index origin;
  int begin;
  int end;
};

struct SlabWindows {
  Index terms;
  Index slab_length;
  Index slabs;
  int blocks;  ///< In a window, at most.
  Index per_slab;

  SlabWindows(Index all_terms, Index terms_per_slab, Index blocks_per_window)
      : terms(all_terms),
        slab_length(terms_per_slab),
        slabs(all_terms / terms_per_slab),
        blocks(static_cast<int>(blocks_per_window)),
        per_slab(ceil_div(terms_per_slab, blocks_per_window * sum_block)) {}

  /// A window that holds no block, as those past a slab's last do, has an `end` of 0.
  [[nodiscard]] KOKKOS_FUNCTION SlabWindow of(Index slab, Index window) const {
    const Index origin = slab * slab_length + window * blocks * sum_block;
    const Index first = round_up(origin, sum_block);
    const Index slab_end = lesser(round_up((slab + 1) * slab_length, sum_block), terms);
    const Index last = lesser(first + Index{blocks} * sum_block, slab_end);
    return {origin, static_cast<int>(first - origin),
            first < last ? static_cast<int>(last - origin) : 0};
  }
};

}  // namespace assay::detail
