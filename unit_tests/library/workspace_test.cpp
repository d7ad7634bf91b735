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

template <class Exec, class T>
struct MarkSeveralBlocks {
  Workspace<T, Exec> workspace;
  int second = 1;

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team) const {
    const auto lease = workspace.acquire(team);
    const auto blocks = lease.take(2);
    blocks[0](2) = 1;
    blocks[second](2) = 2;
  }
};

template <class Exec>
struct AcquireTwice {
  TeamSlots<Exec> slots;

  KOKKOS_FUNCTION int operator()(const Team<Exec>& team) const {
    const auto first = slots.acquire(team);
    const auto second = slots.acquire(team);
    return first.index() + second.index();
  }
};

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

TYPED_TEST(Workspaces, CanBeAssignedLaterAndLiveInTheCallersMemory) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  using Space = Workspace<T, Exec>;
  const auto policy = policy_of<Exec>({1, 1}, 1);
  const std::size_t bytes = Space::bytes_needed(policy, 3, 2);
  const ViewOn<T*, Exec> memory("assay::test::memory", bytes / sizeof(T));
  MarkSeveralBlocks<Exec, T> kernel;
  kernel.workspace = Space(policy, 3, 2, memory.data(), bytes);
  Kokkos::parallel_for("assay::test::several", policy, kernel);
  std::vector<T> expected(256 / sizeof(T), 0);
  expected[2] = 1;
  expected[expected.size() / 2 + 2] = 2;
  EXPECT_THAT(memory, Holds(expected));

  EXPECT_REFUSED(Space(policy, 3, 2, memory.data(), bytes - 1), "256 bytes, not 255");
  EXPECT_REFUSED(Space(policy, 3, 2, reinterpret_cast<char*>(memory.data()) + 1, bytes), "aligned");
}

TYPED_TEST(Workspaces, ServeTwoKernelsAtOnce) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  if constexpr (detail::is_host<Exec>) {
    GTEST_SKIP() << "A host's kernel ends before its launch returns.";
  } else {
    // Teams of the same rank in both kernels try the same slot first.
    constexpr int league = 64, threads = 32;
    const Workspace<T, Exec> workspace(policy_of<Exec>({threads, 1}, league), block_length, 3);
    const auto instances = Kokkos::Experimental::partition_space(Exec(), std::vector<int>(2, 1));
    constexpr int launches = 40;
    const ViewOn<T****, Exec> out("assay::test::results", launches, league, threads, 1);
    Kokkos::deep_copy(out, T{-1});
    Kokkos::fence();
    for (int launch = 0; launch < launches; ++launch) {
      const ViewOn<T***, Exec> own(out.data() + Index{launch} * league * threads, league, threads,
                                   1);
      Kokkos::parallel_for("assay::test::at_once",
                           Kokkos::TeamPolicy<Exec>(instances[launch % 2], league, threads),
                           RecordResults<Exec, T, UseBlocks<Exec, T>>{{workspace}, own});
    }
    Kokkos::fence();
    EXPECT_THAT(out, Holds(std::vector<T>(out.size(), 0)));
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

TYPED_TEST(WorkspaceDeathTest, TakingTooManyBlocksOrASecondLeaseAborts) {
  if (!suite::admits_another_process(TypeParam()))
    GTEST_SKIP()
        << "The GPU is in exclusive-process mode, and a death test needs a second process.";
  EXPECT_DEATH((wrong_values<TypeParam, double>({1, 1}, 1, 2)),
               "a team took more blocks than the workspace was made with");
  const AcquireTwice<TypeParam> twice{TeamSlots(policy_of<TypeParam>({1, 1}, 1))};
  EXPECT_DEATH((results_in_every_thread<TypeParam, int>({1, 1}, 1, twice)), "acquired twice");
}

TYPED_TEST(WorkspaceDeathTest, ABlockThatWasNotTakenEndsAKernelOnAHost) {
  if (!detail::is_host<Kokkos::DefaultExecutionSpace>)
    GTEST_SKIP() << "It needs a Kokkos without a GPU.";
  const auto policy = policy_of<TypeParam>({1, 1}, 1);
  const MarkSeveralBlocks<TypeParam, double> third{{policy, 3, 4}, 2};
  EXPECT_DEATH(Kokkos::parallel_for("assay::test::third", policy, third),
               "no such block: 2 were taken, not 3");
}

}  // namespace
}  // namespace assay::test
