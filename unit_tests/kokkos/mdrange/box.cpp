#include "kokkos/mdrange/box.hpp"

#include <algorithm>
#include <numeric>

namespace assay::test::mdrange {

Index Box::volume() const {
  return std::accumulate(extent, extent + rank, Index{1}, std::multiplies());
}

Index Box::tile_volume() const {
  return std::accumulate(tile, tile + rank, Index{1}, std::multiplies());
}

namespace {

void pin_bounds(Case& c, const BoxPolicy& policy, const Box& box) {
  const bool is_host = c.target().is_host;
  for (int d = 0; d < box.rank; ++d) {
    const Index tile = box.tile[d], upper = box.lower[d] + box.extent[d];
    c.known_defect("mdrange-tiles-below-zero",
                   tile > 0 && upper <= tile && box.extent[d] > tile && box.extent[d] % tile > 1);
    c.known_defect("mdrange-negative-bounds-unsigned",
                   policy.has_unsigned_index && box.lower[d] < 0);
    const Index largest_tile = tile > 0 ? tile : is_host ? 2 : 64;
    c.known_defect("mdrange-ends-near-the-index-limit",
                   upper > (is_host ? INT64_MAX : policy.highest) - largest_tile);
  }
}

/// A GPU maps some dimensions, in pairs from rank 4 on, to the short sides of its grid and block:
/// the last ones, or since Kokkos 5.1 those that vary slowest.
void pin_tiles(Case& c, const BoxPolicy& policy, const Box& box) {
  if (c.target().is_host) return;
  const int last = box.rank - 1;
  const Index block_depth = box.tile[last] * (box.rank == 6 ? box.tile[4] : 1);
  const Index depth = box.extent[last] * (box.rank == 6 ? box.extent[4] : 1);
  c.known_defect("mdrange-last-tile-above-64",
                 box.rank >= 3 && block_depth > 64 && (depth > 64 || box.rank == 6));
  c.known_defect("mdrange-last-tile-runs-nothing", box.rank >= 3 && block_depth > 64);
  const Index outer_depth =
      policy.is_first_index_fastest ? block_depth : box.tile[0] * (box.rank == 6 ? box.tile[1] : 1);
  c.known_defect("mdrange-outer-tile-above-64", box.rank >= 3 && outer_depth > 64);
  const auto tiles = [&](int d) {
    return (box.extent[d] - 1) / std::max<Index>(box.tile[d], 1) + 1;
  };
  c.known_defect("mdrange-many-first-tiles-run-twice",
                 box.rank >= 4 && tiles(0) * tiles(1) > 65'535);
  for (int d = 2; d + 1 < box.rank && box.rank >= 5; d += 2)
    c.known_defect("mdrange-many-tiles-run-twice", tiles(d) * tiles(d + 1) > 65'535);
}

void pin_launch_bound(Case& c, Index bound, const Box& box, bool is_reduction) {
  if (bound == 0 || c.target().is_host) return;
  const bool is_beyond = box.tile[0] == 0 || box.tile_volume() > bound;
  c.may_be_refused("tiles beyond the launch bounds", is_beyond);
  c.known_defect("mdrange-tile-beyond-launch-bounds", is_beyond);
  c.known_defect("reduce-in-blocks-below-a-warp", is_reduction && bound < 32);
}

}  // namespace

void check_box(Case& c, const BoxPolicy& policy, const Box& box, bool is_reduction) {
  const Visits visits(c, box.volume());
  const Index longest_tile = *std::max_element(box.tile, box.tile + box.rank);
  c.may_be_refused("tiles beyond a block",
                   !c.target().is_host && (box.tile_volume() > 256 || longest_tile > 64));
  if (box.volume() > 0) {
    pin_bounds(c, policy, box);
    if (!is_reduction) pin_tiles(c, policy, box);
  }
  pin_launch_bound(c, policy.launch_bound, box, is_reduction);
  const Index total = policy.run({box, visits.tally()}, is_reduction);
  visits.expect_each_once();
  if (is_reduction) expect_equal("the total", total, triangle(box.volume()));
}

}  // namespace assay::test::mdrange
