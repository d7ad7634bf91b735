// A parallel_reduce over a TeamPolicy mixes in zeros if a team is smaller than a warp and its size
// is no power of two. Teams of 4 are right.

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const int size = std::min(meets_defect ? 3 : 4, Exec().concurrency());
  long least = -1;
  Kokkos::parallel_reduce(
      Policy(20, size),
      KOKKOS_LAMBDA(const typename Policy::member_type& /*team*/, long& so_far) {
        so_far = so_far < 5 ? so_far : 5;
      },
      Kokkos::Min<long>(least));
  std::cout << "In teams of " << size << ", the minimum of fives is " << least << ".\n";
  return least == 5;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
