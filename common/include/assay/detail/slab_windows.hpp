#pragma once

// How Order::reproducible is shared out over a view whose slabs are interleaved (see Slabs).
// A block of terms belongs to the slab in which it starts, and a window is a few neighbouring
// blocks of one slab. The same windows of neighbouring slabs lie side by side in memory.

#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/slabs.hpp>

namespace assay::detail {

/// The terms from `origin + begin` to before `origin + end`. A block starts at the first of them.
/// `origin` is the same place in every slab, and `begin` is below sum_block.
struct SlabWindow {
  Index origin;
  int begin;
  int end;
};

struct SlabWindows {
  Slabs slabs;
  int blocks;  ///< In a window, at most.
  Index terms = slabs.count() * slabs.length();
  Index per_slab = ceil_div(slabs.length(), Index{blocks} * sum_block);

  /// A window that holds no block, as those past a slab's last do, has an `end` of 0.
  [[nodiscard]] KOKKOS_FUNCTION SlabWindow of(Index slab, Index window) const {
    const Index origin = slab * slabs.length() + window * blocks * sum_block;
    const Index first = round_up(origin, sum_block);
    const Index slab_end = lesser(round_up((slab + 1) * slabs.length(), sum_block), terms);
    const Index last = lesser(first + Index{blocks} * sum_block, slab_end);
    return {origin, static_cast<int>(first - origin),
            first < last ? static_cast<int>(last - origin) : 0};
  }
};

}  // namespace assay::detail
