// A parallel_scan over ThreadVectorRange(team, begin, end) runs from 0, whatever begin is. So it is
// right only if begin is 0.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const int begin = meets_defect ? 5 : 0;
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_for(
      Policy(1, 1, 4), KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, begin, begin + 4),
                              [&](int /*i*/, int& sum, bool is_final) {
                                if (is_final) Kokkos::atomic_inc(&calls());
                                ++sum;
                              });
      });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A scan of 4 indices from " << begin << " made " << made << " final calls.\n";
  return made == 4;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
