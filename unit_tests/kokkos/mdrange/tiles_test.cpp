// The tiles that an MDRangePolicy recommends are within its limit, and can be used.

#include "kokkos/mdrange/box.hpp"

namespace assay::test::mdrange {
namespace {

#if KOKKOS_VERSION >= 40500  // Which added both calls.
template <class Exec, int Rank, Kokkos::Iterate Direction>
void use_recommended_tiles(Case& c) {
  using Policy = Kokkos::MDRangePolicy<Exec, Kokkos::Rank<Rank, Direction, Direction>>;
  Box box{Rank};
  typename Policy::point_type lower{};
  typename Policy::point_type upper{};
  for (int d = 0; d < Rank; ++d) {
    const Index longest = Rank <= 3 ? 33 : 5;
    upper[d] = box.extent[d] = c.between("extent" + std::to_string(d), 1, longest, {1, 2, longest});
  }
  const Policy policy(lower, upper);
  const auto tiles = policy.tile_size_recommended();
  Index points = 1;
  for (int d = 0; d < Rank; ++d) {
    c.expect(tiles[d] >= 1, "a recommended tile is empty");
    points *= box.tile[d] = tiles[d];
  }
  c.expect(points <= static_cast<Index>(policy.max_total_tile_size()),
           "the recommended tile is larger than max_total_tile_size()");
  check_box(c, box_policy<Policy>("recommending"), box, false);
}

ASSAY_TEST_SUITE(KokkosMDRangeTiles, Backends);

ASSAY_PROPERTY(KokkosMDRangeTiles, ThoseThatItRecommendsCanBeUsed, 60) {
  using Kokkos::Iterate;
  void (*const by_rank[])(Case&) = {
      use_recommended_tiles<Exec, 2, Iterate::Left>, use_recommended_tiles<Exec, 3, Iterate::Right>,
      use_recommended_tiles<Exec, 4, Iterate::Left>, use_recommended_tiles<Exec, 5, Iterate::Right>,
      use_recommended_tiles<Exec, 6, Iterate::Left>};
  by_rank[c.one_of("rank", {2, 3, 4, 5, 6}) - 2](c);
}
#endif

}  // namespace
}  // namespace assay::test::mdrange
