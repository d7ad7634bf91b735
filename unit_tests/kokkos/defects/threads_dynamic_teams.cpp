// Under Schedule<Dynamic>, some teams run twice if the team size does not divide the number of
// threads, which takes at least three. The threads that are left over keep the ranges of an earlier
// launch, and the others steal from those. Sizes that divide it are right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec, class Schedule>
int teams_that_ran(int team_size) {
  using Policy = Kokkos::TeamPolicy<Exec, Kokkos::Schedule<Schedule>>;
  const Kokkos::View<int, Exec> calls("calls");
  const auto count = KOKKOS_LAMBDA(const typename Policy::member_type& team) {
    if (team.team_rank() == 0) Kokkos::atomic_inc(&calls());
  };
  if (team_size > Policy(1, 1).team_size_max(count, Kokkos::ParallelForTag())) return 40;
  Kokkos::parallel_for(Policy(40, team_size).set_chunk_size(1), count);
  int made = 0;
  Kokkos::deep_copy(made, calls);
  return made;
}

template <class Exec>
bool is_right(bool meets_defect) {
  for (int size = 1; size <= 16; ++size) {
    if ((Exec().concurrency() % size != 0) != meets_defect) continue;
    teams_that_ran<Exec, Kokkos::Static>(1);
    const int teams = teams_that_ran<Exec, Kokkos::Dynamic>(size);
    if (teams == 40) continue;
    std::cout << "In a league of 40 teams of " << size << ", " << teams << " ran.\n";
    return false;
  }
  return true;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
