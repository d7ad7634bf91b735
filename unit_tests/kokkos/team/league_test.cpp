// A TeamPolicy runs each thread of each team once, and tells it who it is.

#include "kokkos/support/team_shape.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::team {
namespace {

struct LeagueTag {};

template <class Team, class... Tag>
struct RollCall {
  using value_type = Index;
  Tally tally;
  TeamSizes sizes;

  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, const Team& team) const { answer(team); }
  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, const Team& team, Index& sum) const {
    answer(team);
    sum += thread_number(team) + 1;
  }

  KOKKOS_FUNCTION void answer(const Team& team) const {
    const bool is_right = team.league_size() == sizes.league && team.team_size() == sizes.threads &&
                          team.team_rank() < sizes.threads;
    Kokkos::single(Kokkos::PerThread(team),
                   [&] { tally.mark(is_right ? thread_number(team) : -1); });
  }
};

template <class Policy, class... Tag>
void calls_the_roll(Case& c) {
  using Body = RollCall<typename Policy::member_type, Tag...>;
  const bool is_reduction = c.word("pattern", {"for", "reduce"}) == "reduce";
  TeamSizes sizes = is_reduction ? draw_team_sizes<Policy, Kokkos::ParallelReduceTag>(c, 0, Body{})
                                 : draw_team_sizes<Policy>(c, 0, Body{});
  // A host's threads meet after each team, which is slow if they outnumber its cores.
  const Index most_teams = !c.target().is_host ? 300'000 / sizes.threads
                           : sizes.threads > 1 ? 40
                                               : 2000;
  sizes.league = static_cast<int>(c.length("league", most_teams));
  Policy policy(sizes.league, sizes.threads, sizes.lanes);
  const int chunk = static_cast<int>(c.between("chunk", 0, 5000, {0, 1, 2, 3, 100}));
  if (chunk > 0) policy.set_chunk_size(chunk);
  expect_count("league_size()", policy.league_size(), sizes.league);
  expect_count("team_size()", policy.team_size(), sizes.threads);

  const Visits visits(c, sizes.all_threads());
  const Body body{visits.tally(), sizes};
  constexpr bool is_dynamic = std::is_same_v<typename Policy::schedule_type::type, Kokkos::Dynamic>;
  c.known_defect("threads-dynamic-teams",
                 is_dynamic && c.target().host_threads % sizes.threads != 0);
  Index total = unwritten;
  if (is_reduction) {
    Kokkos::parallel_reduce("assay::test::league", policy, body, total);
  } else {
    Kokkos::parallel_for("assay::test::league", policy, body);
  }
  visits.expect_each_once();
  if (is_reduction) expect_equal("the total", total, triangle(sizes.all_threads()));
}

ASSAY_TEST_SUITE(KokkosTeam, Backends);

ASSAY_PROPERTY(KokkosTeam, RunsEachThreadOnce, 600) {
  using Kokkos::TeamPolicy;
  go_on_with(c, "traits",
             {{"default", calls_the_roll<TeamPolicy<Exec>>},
              {"dynamic", calls_the_roll<TeamPolicy<Exec, Kokkos::Schedule<Kokkos::Dynamic>>>},
              {"tagged", calls_the_roll<TeamPolicy<Exec, LeagueTag>, LeagueTag>},
              {"bound_128", calls_the_roll<TeamPolicy<Exec, Kokkos::LaunchBounds<128, 1>>>}});
}

/// With AUTO the team's size is not known beforehand, so each team counts its own threads.
template <class Exec>
struct HeadCount {
  using value_type = Index;
  Tally teams;
  int* missing;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      teams.mark(team.league_rank());
      Kokkos::atomic_add(missing, team.team_size());
    });
    Kokkos::single(Kokkos::PerThread(team), [&] { Kokkos::atomic_add(missing, -1); });
  }
  KOKKOS_FUNCTION void operator()(const Member<Exec>& team, Index& count) const {
    (*this)(team);
    if (team.team_rank() == 0) ++count;
  }
};

ASSAY_PROPERTY(KokkosTeam, ChoosesSizesThatRun, 150) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const bool is_reduction = c.word("pattern", {"for", "reduce"}) == "reduce";
  const std::string_view sizes = c.word("sizes", {"auto", "auto_auto", "recommended"});
  const int lanes = static_cast<int>(c.one_of("vector_length", {1, 4, 32}));
  const int league = static_cast<int>(c.length("league", 1500));
  if (lanes > Policy::vector_length_max()) c.discard();
  const Visits visits(c, league);
  const Array<int> missing(c, 1, 0);
  const HeadCount<Exec> body{visits.tally(), missing.data()};
  Policy policy(league, Kokkos::AUTO, lanes);
  if (sizes == "auto_auto") policy = Policy(league, Kokkos::AUTO, Kokkos::AUTO);
  if (sizes == "recommended") {
    policy = Policy(league,
                    is_reduction ? policy.team_size_recommended(body, Kokkos::ParallelReduceTag())
                                 : policy.team_size_recommended(body, Kokkos::ParallelForTag()),
                    lanes);
  }
  Index count = unwritten;
  if (is_reduction) {
    Kokkos::parallel_reduce("assay::test::league", policy, body, count);
    expect_equal("the number of teams", count, league);
  } else {
    Kokkos::parallel_for("assay::test::league", policy, body);
  }
  visits.expect_each_once();
  expect_equal("the number of threads that team_size() has and that did not run", missing.read()[0],
               0);
}

}  // namespace
}  // namespace assay::test::team
