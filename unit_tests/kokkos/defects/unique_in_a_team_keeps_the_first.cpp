// Of a run of equivalent elements, unique keeps the last, as its documentation says, but in a team
// it keeps the first.

#include <Kokkos_Core.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include <iostream>

struct AllAlike {
  KOKKOS_FUNCTION bool operator()(int /*a*/, int /*b*/) const { return true; }
};

template <class Exec>
bool is_right(bool meets_defect) {
  using Policy = Kokkos::TeamPolicy<Exec>;
  const Kokkos::View<int*, Exec> values("values", 2);
  Kokkos::deep_copy(Kokkos::subview(values, 1), 1);
  const auto in_a_team = KOKKOS_LAMBDA(const typename Policy::member_type& team) {
    Kokkos::Experimental::unique(team, values, AllAlike());
  };
  if (meets_defect) Kokkos::parallel_for(Policy(1, 1), in_a_team);
  if (!meets_defect) Kokkos::Experimental::unique(Exec(), values, AllAlike());
  int kept = -1;
  Kokkos::deep_copy(kept, Kokkos::subview(values, 0));
  std::cout << "Of 0 and 1, it keeps " << kept << ".\n";
  return kept == 1;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
