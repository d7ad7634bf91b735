#pragma once

#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/teams.hpp"

namespace assay::test {

/// Stores what `of_team(team)` returns in every thread and vector lane.
template <class Exec, class T, class Function>
struct RecordResults {
  Function of_team;
  ViewOn<T***, Exec> out;

  KOKKOS_FUNCTION void operator()(const Team<Exec>& team) const {
    const T result = of_team(team);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, out.extent_int(2)), [&](int lane) {
      out(team.league_rank(), team.team_rank(), lane) = result;
    });
  }
};

template <class Exec, class T, class Function>
std::vector<T> results_in_every_thread(TeamShape shape, int league, const Function& of_team) {
  const ViewOn<T***, Exec> out("assay::test::results", league, shape.threads, shape.lanes);
  Kokkos::deep_copy(out, T(-12345));
  Kokkos::parallel_for("assay::test::team", policy_of<Exec>(shape, league),
                       RecordResults<Exec, T, Function>{of_team, out});
  return to_host(out);
}

/// Team r must return `expected[r]`, in every thread of every shape of team.
template <class Exec, class T, class Function>
void expect_in_every_thread(const std::vector<T>& expected, const Function& of_team) {
  for (const TeamShape shape : team_shapes<Exec>()) {
    const Index members = Index{shape.threads} * shape.lanes;
    EXPECT_THAT(
        (results_in_every_thread<Exec, T>(shape, static_cast<int>(expected.size()), of_team)),
        Holds(tabulate<T>(std::ssize(expected) * members,
                          [&](Index i) { return expected[i / members]; })))
        << shape;
  }
}

}  // namespace assay::test
