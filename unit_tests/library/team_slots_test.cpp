#include <assay/team_slots.hpp>

#include <limits>

#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/teams.hpp"

namespace assay::test {
namespace {

constexpr int slot_length = 128;

/// Each team fills its slot with its rank, waits, and reads it back through other threads. It also
/// adds to its slot's count without atomics, which only a lock with fences keeps right.
template <class Exec>
struct HoldSlot {
  TeamSlots<Exec> slots;
  ViewOn<int**, Exec> entries{"assay::test::entries", static_cast<std::size_t>(slots.size()),
                              slot_length};
  ViewOn<int**, Exec> counts{"assay::test::counts", static_cast<std::size_t>(slots.size()),
                             slot_length};
  ViewOn<int*, Exec> faults{"assay::test::faults", 2};

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team) const {
    const auto lease = slots.acquire(team);
    const int slot = lease.index();
    if (slot < 0 || slot >= slots.size()) return Kokkos::atomic_inc(&faults(0));
    const auto all = Kokkos::TeamVectorRange(team, int{slot_length});
    Kokkos::parallel_for(all, [&](int k) { entries(slot, k) = team.league_rank(); });
    team.team_barrier();
    Kokkos::parallel_for(all, [&](int k) {
      const volatile int& entry = entries(slot, slot_length - 1 - k);
      if (entry != team.league_rank()) Kokkos::atomic_inc(&faults(1));
      ++counts(slot, k);
    });
  }
};

template <class Exec, class Policy>
void expect_exclusive(const Policy& policy, const TeamSlots<Exec>& slots, int rounds = 1) {
  const HoldSlot<Exec> kernel{slots};
  for (int round = 0; round < rounds; ++round)
    Kokkos::parallel_for("assay::test::slots", policy, kernel);
  EXPECT_THAT(kernel.faults, Holds<int>({0, 0})) << "indices out of range, and foreign values";
  std::vector<int> totals(slot_length);
  const auto counts = to_host(kernel.counts);
  for (std::size_t i = 0; i < counts.size(); ++i) totals[i % slot_length] += counts[i];
  EXPECT_THAT(totals, Holds(std::vector<int>(slot_length, rounds * policy.league_size())));
}

ASSAY_TEST_SUITE(Slots, Backends);

TYPED_TEST(Slots, HaveTheDocumentedCountAndLoseNoIncrement) {
  constexpr bool host = detail::is_host<TypeParam>;
  for (const TeamShape shape : team_shapes<TypeParam>()) {
    SCOPED_TRACE(shape);
    const int most = TeamSlots(policy_of<TypeParam>(shape, 1 << 30)).concurrent_teams();
    if (host || shape.threads == 128) {
      EXPECT_EQ(most, TypeParam().concurrency() / shape.threads);
    }
    for (const int league : {std::max(1, most / 2), most, 10 * most}) {
      const auto policy = policy_of<TypeParam>(shape, league);
      const TeamSlots slots(policy, 1.5);
      EXPECT_EQ(slots.concurrent_teams(), std::min(league, most));
      EXPECT_EQ(slots.size(), std::min(league, host ? most : most * 3 / 2));
      expect_exclusive(policy, slots);
    }
  }
}

TYPED_TEST(Slots, ShowNoForeignValueUnderEitherSchedule) {
  const bool host = detail::is_host<TypeParam>;
  for (const TeamShape shape : team_shapes<TypeParam>()) {
    SCOPED_TRACE(shape);
    // Barriers among more threads than cores take milliseconds each.
    const bool full = !host || (shape.threads == 1 && shape.lanes == 1);
    const int league = full ? 10'000 : 40;
    const auto fixed = policy_of<TypeParam, Kokkos::Schedule<Kokkos::Static>>(shape, league);
    expect_exclusive(fixed, TeamSlots(fixed), full ? 10 : 1);
    if (!can_schedule_dynamically<TypeParam>(shape)) continue;
    const auto dynamic = policy_of<TypeParam, Kokkos::Schedule<Kokkos::Dynamic>>(shape, league);
    expect_exclusive(dynamic, TeamSlots(dynamic), full ? 10 : 1);
  }
}

TYPED_TEST(Slots, StayExclusiveWhenTeamsMustWaitForThem) {
  const bool host = detail::is_host<TypeParam>;
  const TeamShape shape{host ? 1 : 128, 1};
  const TeamSlots few(policy_of<TypeParam>(shape, host ? 1 : 16));
  expect_exclusive(policy_of<TypeParam>(shape, host ? 50'000 : 10'000), few);
  const TeamShape pair{std::min(2, max_team_size(TypeParam())), 1};
  expect_exclusive(policy_of<TypeParam>(pair, 100), TeamSlots(policy_of<TypeParam>(pair, 1)));
}

TYPED_TEST(Slots, ServeAnAutomaticTeamSizeAndAnEmptyLeague) {
  const Kokkos::TeamPolicy<TypeParam> automatic(100, Kokkos::AUTO);
  expect_exclusive(automatic, TeamSlots(automatic));
  const auto empty = default_team_policy(TypeParam(), 0, 10);
  EXPECT_EQ(TeamSlots(empty).size(), 0);
  expect_exclusive(empty, TeamSlots(empty));
}

TYPED_TEST(Slots, RefuseAnOverprovisionBelowOne) {
  const auto policy = default_team_policy(TypeParam(), 10, 10);
  EXPECT_REFUSED(TeamSlots(policy, 0.5), "overprovision of 1 or more, not 0.5");
  EXPECT_REFUSED(TeamSlots(policy, std::numeric_limits<double>::quiet_NaN()), "not nan");
}

ASSAY_TEST_SUITE(TeamPolicies, Backends);

TEST(DefaultGpuTeam, IsWholeWarpsUpTo128) {
  for (const auto& [inner, threads] :
       {std::pair{0, 32}, {32, 32}, {42, 64}, {122, 128}, {128, 128}, {255, 128}}) {
    EXPECT_EQ(detail::default_gpu_team_size(inner, 32), threads) << inner;
  }
}

TYPED_TEST(TeamPolicies, HaveTheSizesAskedFor) {
  const auto usual = default_team_policy(TypeParam(), 7, 42);
  EXPECT_EQ(usual.league_size(), 7);
  EXPECT_EQ(usual.team_size(), detail::is_host<TypeParam> ? 1 : 64);
  const int limit = max_team_size(TypeParam());
  EXPECT_EQ(team_policy(TypeParam(), 7, limit).team_size(), limit);
}

TYPED_TEST(TeamPolicies, RefuseWhatCannotRunAndNameTheLimit) {
  const int limit = max_team_size(TypeParam());
  EXPECT_REFUSED(
      team_policy(TypeParam(), 1, limit + 1),
      "from 1 to " + std::to_string(limit) + " threads, not " + std::to_string(limit + 1));
  EXPECT_REFUSED(team_policy(TypeParam(), 1, 0), "threads, not 0");
  EXPECT_REFUSED(team_policy(TypeParam(), -1, 1), "from 0 to 2147483647 teams, not -1");
  EXPECT_REFUSED(default_team_policy(TypeParam(), Index{1} << 31, 1), "not 2147483648");
  EXPECT_REFUSED(default_team_policy(TypeParam(), 1, -3), "0 or more, not -3");
}

}  // namespace
}  // namespace assay::test
