#pragma once

#include "kokkos/support/property.hpp"

namespace assay::test {

struct TeamSizes {
  int league;
  int threads;
  int lanes;

  [[nodiscard]] Index all_threads() const { return Index{league} * threads; }
  [[nodiscard]] Index all_lanes() const { return all_threads() * lanes; }
};

inline int draw_team_size(Case& c, int largest) {
  return static_cast<int>(c.between("team_size", 1, largest,
                                    {1, 2, 3, 4, 7, 16, 31, 32, 33, 64, 96, 100, 256, largest}));
}

/// One of a few team sizes that Kokkos allows for any kernel.
template <class Exec>
int draw_usual_team_size(Case& c) {
  return static_cast<int>(c.target().is_host
                              ? c.one_of("team_size", {1, std::min(Exec().concurrency(), 16)})
                              : c.one_of("team_size", {1, 32, 128}));
}

/// A vector length, and a team size that Kokkos allows with it for a kernel of this type.
template <class Policy, class Tag = Kokkos::ParallelForTag, class Kernel>
TeamSizes draw_team_sizes(Case& c, Index league, const Kernel& kernel) {
  std::vector<Index> lengths{1, 2, 4, 8, 16, 32, 64};
  std::erase_if(lengths, [&](Index lanes) {
    return lanes > Policy::vector_length_max() || (c.target().is_host && lanes != 1 && lanes != 8);
  });
  const int lanes = static_cast<int>(c.one_of("vector_length", lengths));
  const int largest = Policy(1, 1, lanes).team_size_max(kernel, Tag());
  return {static_cast<int>(league), draw_team_size(c, largest), lanes};
}

template <class Exec, class Kernel>
void launch_teams(const TeamSizes& sizes, const Kernel& kernel) {
  Kokkos::parallel_for("assay::test::teams",
                       Kokkos::TeamPolicy<Exec>(sizes.league, sizes.threads, sizes.lanes), kernel);
}

/// The position of the calling thread among all threads of the league.
template <class Team>
KOKKOS_FUNCTION Index thread_number(const Team& team) {
  return Index{team.league_rank()} * team.team_size() + team.team_rank();
}

/// Stores `value` as each vector lane has it, in `lanes` elements for each thread.
template <class Team, class T>
KOKKOS_FUNCTION void store_in_every_lane(const Team& team, int lanes, T* out, const T& value) {
  Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, lanes),
                       [&](int lane) { out[thread_number(team) * lanes + lane] = value; });
}

/// What `store_in_every_lane` leaves if each thread's value is `of_thread(league_rank, team_rank)`.
template <class T, class Function>
std::vector<T> in_every_lane(const TeamSizes& sizes, const Function& of_thread) {
  std::vector<T> values;
  for (int team = 0; team < sizes.league; ++team) {
    for (int thread = 0; thread < sizes.threads; ++thread)
      values.insert(values.end(), sizes.lanes, of_thread(team, thread));
  }
  return values;
}

}  // namespace assay::test
