// The places where the library's host threads hand data to one another, for ThreadSanitizer. Teams
// have one thread, because the barrier of a larger one is inside Kokkos's library, unseen by it.

#include <gtest/gtest.h>
#include <assay/assay.hpp>

namespace {

using Exec = Kokkos::DefaultHostExecutionSpace;
using Numbers = Kokkos::View<std::int64_t*, Exec>;
using Policy = Kokkos::TeamPolicy<Exec>;
using Team = Policy::member_type;

constexpr int teams = 4000;

/// Slots that are made for it are fewer than the threads, which must then pass them around.
Policy two_teams() { return {2, 1}; }

TEST(Races, ScanLooksBackAtOtherThreadsTotals) {
  constexpr std::int64_t count = 1'000'003;
  const Numbers values("values", count);
  for (int round = 0; round < 3; ++round) {
    for (std::int64_t i = 0; i < count; ++i) values(i) = 1;
    assay::inclusive_scan(Exec(), values, values);
    Exec().fence();
    for (std::int64_t i = 0; i < count; ++i) ASSERT_EQ(values(i), i + 1);
  }
}

TEST(Races, ASlotPublishesItsHoldersWrites) {
  const assay::TeamSlots slots(two_teams());
  const Numbers visits("visits", slots.size());
  Kokkos::parallel_for(Policy(teams, 1), [&](const Team& team) {
    const auto lease = slots.acquire(team);
    ++visits(lease.index());
  });
  EXPECT_EQ(assay::sum(Exec(), visits), teams);
}

TEST(Races, AWorkspaceBlockHasOneUserAtATime) {
  constexpr int length = 16;
  const assay::Workspace<int, Exec> workspace(two_teams(), length, 1);
  const Numbers intact("intact", teams);
  Kokkos::parallel_for(Policy(teams, 1), [&](const Team& team) {
    auto lease = workspace.acquire(team);
    const auto block = lease.take();
    for (int k = 0; k < length; ++k) block(k) = team.league_rank();
    for (int k = 0; k < length; ++k) intact(team.league_rank()) += block(k) == team.league_rank();
  });
  EXPECT_EQ(assay::sum(Exec(), intact), teams * length);
}

/// The races stage runs this apart, and requires a report.
TEST(Races, DISABLED_PlantedRaceIsReported) {
  const Numbers unguarded("unguarded", 1);
  Kokkos::parallel_for(Policy(teams, 1), [&](const Team& /*team*/) { ++unguarded(0); });
  EXPECT_GT(unguarded(0), 0);
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return RUN_ALL_TESTS();
}
