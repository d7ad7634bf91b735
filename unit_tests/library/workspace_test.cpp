#include <assay/pack_views.hpp>
#include <assay/workspace.hpp>

#include "assay/testing/gpu.hpp"
#include "support/team_results.hpp"

namespace assay::test {
namespace {

constexpr int block_length = 36;

/// Holds one block throughout, and takes and returns two more several times. Counts wrong values.
template <class Exec, class T>
struct UseBlocks {
  Workspace<T, Exec> workspace;

  template <class Block>
  KOKKOS_FUNCTION static void mark(const Team<Exec>& team, const Block& block, int mark) {
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, int{block_length}), [&](int k) {
      block(k) = static_cast<T>(team.league_rank() * 1000 + mark * 50 + k);
    });
    team.team_barrier();
  }

  template <class Block>
  KOKKOS_FUNCTION static int wrong(const Team<Exec>& team, const Block& block, int mark) {
    const auto packs = repack<4>(block.view());
    int count = packs.extent_int(0) == block_length / 4 ? 0 : 1;
    for (int k = 0; k < block_length; ++k) {
      count +=
          packs(k / 4)[k % 4] == static_cast<T>(team.league_rank() * 1000 + mark * 50 + k) ? 0 : 1;
    }
    return count;
  }

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    auto blocks = workspace.acquire(team);
    const auto kept = blocks.take();
    mark(team, kept, 0);
    int count = 0;
    for (int round = 1; round <= 3; ++round) {
      const auto first = blocks.take();
      const auto second = blocks.take();
      mark(team, first, round);
      mark(team, second, round + 3);
      count += wrong(team, first, round) + wrong(team, second, round + 3);
    }
    return static_cast<T>(count + wrong(team, kept, 0));
  }
};

template <class Exec, class T>
std::vector<T> wrong_values(TeamShape shape, int league, int blocks) {
  const Workspace<T, Exec> workspace(policy_of<Exec>(shape, league), block_length, blocks);
  return results_in_every_thread<Exec, T>(shape, league, UseBlocks<Exec, T>{workspace});
}

ASSAY_TEST_SUITE(Workspaces, BackendsAndReals);

TYPED_TEST(Workspaces, BlocksAreApartAndCanBeTakenAgain) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  for (const TeamShape shape : team_shapes<Exec>()) {
    const int league = detail::is_host<Exec> && shape.threads > 1 ? 10 : 6000;
    EXPECT_THAT(
        (wrong_values<Exec, T>(shape, league, 3)),
        Holds(std::vector<T>(static_cast<std::size_t>(league) * shape.threads * shape.lanes, 0)))
        << shape;
  }
}

TYPED_TEST(Workspaces, RefuseImpossibleSizes) {
  using Exec = typename TypeParam::Exec;
  using Space = Workspace<typename TypeParam::T, Exec>;
  const auto policy = default_team_policy(Exec(), 4, 4);
  EXPECT_REFUSED(Space(policy, -1, 2), "not a length of -1 and 2 blocks");
  EXPECT_REFUSED(Space(policy, 8, 0), "not a length of 8 and 0 blocks");
  EXPECT_REFUSED(Space(policy, Index{1} << 61, 8), "smaller than 2^62 bytes");
}

ASSAY_TEST_SUITE(WorkspaceDeathTest, Backends);

TYPED_TEST(WorkspaceDeathTest, TakingTooManyBlocksAborts) {
  if (!suite::admits_another_process(TypeParam()))
    GTEST_SKIP()
        << "The GPU is in exclusive-process mode, and a death test needs a second process.";
  EXPECT_DEATH((wrong_values<TypeParam, double>({1, 1}, 1, 2)),
               "a team took more blocks than the workspace was made with");
}

}  // namespace
}  // namespace assay::test
