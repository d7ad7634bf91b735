// With a vector length above 1, team_scan gives wrong prefixes in a team that is larger than a
// warp, and adds its total once for each lane. With a vector length of 1 it is right.

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const Kokkos::View<int[2], Exec> results("the last prefix and the total");
  const auto scan = KOKKOS_LAMBDA(const typename Policy::member_type& team) {
    const int prefix = team.team_scan(1, &results(1));
    if (team.team_rank() == team.team_size() - 1) results(0) = prefix;
  };
  const int lanes = meets_defect ? 2 : 1;
  const int size = std::min(64, Policy(1, 1, lanes).team_size_max(scan, Kokkos::ParallelForTag()));
  Kokkos::parallel_for(Policy(1, size, lanes), scan);
  const auto found = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), results);
  std::cout << size << " threads of " << lanes << " lanes scanned ones. The last prefix is "
            << found(0) << ", and the total " << found(1) << ".\n";
  return found(0) == size - 1 && found(1) == size;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
