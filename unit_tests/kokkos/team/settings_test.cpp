// What a TeamPolicy says of its settings, and the values that a team can pass around.

#include "kokkos/support/team_shape.hpp"

namespace assay::test::team {
namespace {

ASSAY_TEST_SUITE(KokkosTeamSettings, Backends);

ASSAY_PROPERTY(KokkosTeamSettings, AreWhatWasSetLast, 60) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const auto league = static_cast<int>(c.length("league", 100'000));
  const auto level = static_cast<int>(c.one_of("level", {0, 1}));
  const Index per_team = c.one_of("per_team", {0, 8, 1000}),
              per_thread = c.one_of("per_thread", {0, 8, 100});
  const std::string_view order = c.word("order", {"team_first", "thread_first", "apart"});
  Policy policy(league, 1);
  policy.set_scratch_size(level, Kokkos::PerTeam(24), Kokkos::PerThread(24));
  policy.set_scratch_size(1 - level, Kokkos::PerTeam(16), Kokkos::PerThread(32));
  const auto team = Kokkos::PerTeam(per_team);
  const auto thread = Kokkos::PerThread(per_thread);
  if (order == "team_first") policy.set_scratch_size(level, team, thread);
  if (order == "thread_first") policy.set_scratch_size(level, thread, team);
  if (order == "apart") policy.set_scratch_size(level, team).set_scratch_size(level, thread);
  policy.set_chunk_size(4);

  const Policy copy = policy;
  expect_count("league_size()", copy.league_size(), league);
  expect_count("team_size()", copy.team_size(), 1);
  expect_count("chunk_size()", copy.chunk_size(), 4);
  expect_count("scratch_size()", copy.scratch_size(level), per_team + per_thread);
  if constexpr (requires {
                  copy.team_scratch_size(level);
                }) {  // Only the GPUs' policies have them.
    expect_count("team_scratch_size()", copy.team_scratch_size(level), per_team);
    expect_count("thread_scratch_size()", copy.thread_scratch_size(level), per_thread);
  }
  const int threads = std::min(Exec().concurrency(), 5);
  expect_count("scratch_size() for more threads", copy.scratch_size(level, threads),
               per_team + threads * per_thread);
  expect_count("scratch_size() of the other level", copy.scratch_size(1 - level), 16 + 32);
  c.expect(copy.scratch_size(level) <= static_cast<std::size_t>(Policy::scratch_size_max(level)),
           "scratch_size_max() is tiny");
}

/// Every thread ends with the address of its team's cell, and adds 1 there.
template <class Exec>
struct PassAPointer {
  int* cells;
  bool uses_single;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    int* const own = cells + team.league_rank();
    int* cell = nullptr;
    if (uses_single) {
      Kokkos::single(Kokkos::PerTeam(team), [&](int*& sent) { sent = own; }, cell);
    } else {
      if (team.team_rank() == team.team_size() - 1) cell = own;
      team.team_broadcast(cell, team.team_size() - 1);
    }
    if (cell == own) Kokkos::atomic_add(cell, 1);
  }
};

ASSAY_PROPERTY(KokkosTeamSettings, BroadcastsAPointerWhole, 6) {
  const int threads = draw_usual_team_size<Exec>(c);
  const Array<int> cells(c, 3, 0);
  launch_teams<Exec>(
      {3, threads, 1},
      PassAPointer<Exec>{cells.data(), c.word("call", {"team_broadcast", "single"}) == "single"});
  expect_equal("the threads that got the pointer", cells.read(), std::vector(3, threads));
}

}  // namespace
}  // namespace assay::test::team
