// The total of team_scan has only the last warp's values if the team is larger than a warp and no
// multiple of it. A team of whole warps is right.

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const Kokkos::View<int, Exec> total("total");
  const auto scan = KOKKOS_LAMBDA(const typename Policy::member_type& team) {
    team.team_scan(1, &total());
  };
  const int largest = Policy(1, 1).team_size_max(scan, Kokkos::ParallelForTag());
  const int size = std::min(meets_defect ? 100 : 128, largest);
  Kokkos::parallel_for(Policy(1, size), scan);
  int found = 0;
  Kokkos::deep_copy(found, total);
  std::cout << size << " threads scanned ones, and the total is " << found << ".\n";
  return found == size;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
