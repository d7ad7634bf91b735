// An MDRangePolicy calls its body once for each index, whatever its bounds, tiles and traits.

#include "kokkos/mdrange/box.hpp"

namespace assay::test::mdrange {
namespace {

constexpr auto left = Kokkos::Iterate::Left;
constexpr auto right = Kokkos::Iterate::Right;
struct BoxTag {};

template <class Exec, int Rank, Kokkos::Iterate Outer, Kokkos::Iterate Inner, class... More>
using Policy = Kokkos::MDRangePolicy<Exec, Kokkos::Rank<Rank, Outer, Inner>, More...>;

template <class Exec, int Rank>
std::vector<BoxPolicy> directions() {
  return {box_policy<Policy<Exec, Rank, right, right>>("right"),
          box_policy<Policy<Exec, Rank, left, left>>("left"),
          box_policy<Policy<Exec, Rank, left, right, BoxTag>, int, BoxTag>("left_right_tagged"),
          box_policy<Policy<Exec, Rank, right, left, BoxTag>, int, BoxTag>("right_left_tagged")};
}

template <class Exec>
BoxPolicy draw_rank_and_directions(Case& c) {
  const std::vector<BoxPolicy> by_rank[] = {directions<Exec, 2>(), directions<Exec, 3>(),
                                            directions<Exec, 4>(), directions<Exec, 5>(),
                                            directions<Exec, 6>()};
  return pick(c, "iterate", by_rank[c.one_of("rank", {2, 3, 4, 5, 6}) - 2]);
}

bool draw_is_reduction(Case& c) { return c.word("pattern", {"for", "reduce"}) == "reduce"; }

std::string of_dimension(const char* name, int d) { return name + std::to_string(d); }

/// Small extents and tiles in every dimension, so that most tiles are cut by some bound.
Box draw_small_box(Case& c, const BoxPolicy& policy, bool reaches_limits) {
  Box box{policy.rank};
  const std::string_view bounds = c.word("bounds", {"zero", "positive", "any"});
  const bool has_tiles = c.flag("tiles");
  const Index empty = c.one_of("empty_dimension", {-1, 0, policy.rank - 1});
  const bool is_empty = empty >= 0 && c.flag("is_empty");
  Index room_in_tile = 256;
  for (int d = 0; d < policy.rank; ++d) {
    const Index longest = policy.rank <= 3 ? 33 : policy.rank == 4 ? 9 : 5;
    box.extent[d] = is_empty && d == empty ? 0
                                           : c.between(of_dimension("extent", d), 1, longest,
                                                       {1, 2, 3, 4, 5, longest});
    const Index last = reaches_limits ? policy.highest - box.extent[d] : 1000;
    const Index first = bounds != "any" ? 0 : reaches_limits ? policy.lowest : -1000;
    if (bounds != "zero") {
      box.lower[d] = c.between(of_dimension("lower", d), std::max(first, policy.lowest), last,
                               {0, 1, -2, 5, -5, -box.extent[d], first, last});
    }
    if (!has_tiles) continue;
    box.tile[d] =
        c.between(of_dimension("tile", d), 1, std::min<Index>(room_in_tile, 40), {1, 2, 3, 4, 8});
    room_in_tile /= box.tile[d];
  }
  return box;
}

/// One dimension is drawn from `extents` and `tiles`, and the others are short.
Box draw_thin_box(Case& c, int rank, const std::vector<Index>& extents,
                  const std::vector<Index>& tiles) {
  Box box{rank};
  const Index chosen = c.between("dimension", 0, rank - 1, {0, 1, 2, 3, 4, 5});
  const Index tile = c.between("tile", tiles.front(), tiles.back(), tiles);
  const Index extent = c.between("extent", extents.front(), extents.back(), extents);
  const Index lower = c.one_of("lower", {0, 3});
  const Index beside = c.one_of("extent_beside", {1, 2});
  for (int d = 0; d < rank; ++d) {
    box.lower[d] = lower;
    box.extent[d] = d == chosen ? extent : d == (chosen ^ 1) ? beside : 1;
    box.tile[d] = d == chosen || tile == 0 ? tile : 1;
  }
  return box;
}

ASSAY_TEST_SUITE(KokkosMDRange, Backends);

ASSAY_PROPERTY(KokkosMDRange, VisitsEachIndexOnce, 1200) {
  const BoxPolicy policy = draw_rank_and_directions<Exec>(c);
  const bool is_reduction = draw_is_reduction(c);
  check_box(c, policy, draw_small_box(c, policy, false), is_reduction);
}

ASSAY_PROPERTY(KokkosMDRange, VisitsEachIndexOnceWithAnyTraits, 700) {
  using Kokkos::IndexType, Kokkos::LaunchBounds;
  // Before 4.5, a dynamic reduction on Threads does not compile.
  using Dynamic = Kokkos::Schedule<
      std::conditional_t<KOKKOS_VERSION >= 40500, Kokkos::Dynamic, Kokkos::Static>>;
  constexpr auto usual = Kokkos::Iterate::Default;
  const auto policy = pick<BoxPolicy>(
      c, "traits",
      {box_policy<Policy<Exec, 2, usual, usual, IndexType<int>>>("int32"),
       box_policy<Policy<Exec, 2, usual, usual, IndexType<unsigned>>, unsigned>("uint32"),
       box_policy<Policy<Exec, 3, usual, usual, IndexType<Index>>, Index>("int64"),
       box_policy<Policy<Exec, 4, usual, usual, IndexType<int>, Dynamic>>("int32_dynamic"),
       box_policy<Policy<Exec, 2, usual, usual, IndexType<int>, LaunchBounds<16, 1>>>("bound_16"),
       box_policy<Policy<Exec, 3, usual, usual, IndexType<int>, LaunchBounds<64, 1>>>("bound_64")});
  const bool is_reduction = draw_is_reduction(c);
  check_box(c, policy, draw_small_box(c, policy, policy.launch_bound == 0), is_reduction);
}

ASSAY_PROPERTY(KokkosMDRange, TakesALargeTileInAnyDimension, 500) {
  const BoxPolicy policy = draw_rank_and_directions<Exec>(c);
  const bool is_reduction = draw_is_reduction(c);
  const Box box = draw_thin_box(c, policy.rank, {1, 64, 65, 129, 1025},
                                {1, 31, 32, 33, 64, 65, 128, 256, 257, 512});
  check_box(c, policy, box, is_reduction);
}

/// A GPU's grid has at most 65,535 blocks in two of its three dimensions.
ASSAY_PROPERTY(KokkosMDRange, TakesALongExtentInAnyDimension, 250) {
  const BoxPolicy policy = draw_rank_and_directions<Exec>(c);
  const bool is_reduction = draw_is_reduction(c);
  const std::vector<Index> extents = c.target().is_host
                                         ? std::vector<Index>{1, 4097, 9001}
                                         : std::vector<Index>{1, 65'535, 65'537, 131'073, 300'001};
  check_box(c, policy, draw_thin_box(c, policy.rank, extents, {0, 1, 2}), is_reduction);
}

ASSAY_PROPERTY(KokkosMDRange, RunsFromMinusFiveToOneInTilesOfFour, 1) {
  check_box(c, directions<Exec, 2>().front(), {2, {-5, -5}, {6, 6}, {4, 4}}, false);
}

ASSAY_PROPERTY(KokkosMDRange, RunsInTilesOf128InTheLastDimension, 1) {
  check_box(c, directions<Exec, 3>().front(), {3, {}, {2, 2, 256}, {1, 1, 128}}, false);
}

}  // namespace
}  // namespace assay::test::mdrange
