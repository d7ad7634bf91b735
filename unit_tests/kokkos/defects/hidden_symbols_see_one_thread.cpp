// Code that is compiled with -fvisibility=hidden, against a Kokkos in shared libraries, has a count
// of threads of its own, which stays 1. The instance's own count is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  using Kokkos::Experimental::UniqueToken;
  using Kokkos::Experimental::UniqueTokenScope;
  const int tokens = meets_defect ? UniqueToken<Exec, UniqueTokenScope::Global>().size()
                                  : UniqueToken<Exec, UniqueTokenScope::Instance>().size();
  std::cout << "There are " << tokens << " tokens for " << Exec().concurrency() << " threads.\n";
  return tokens >= Exec().concurrency();
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
