// partition_space aborts if a weight's share of the threads rounds down to none, although there are
// as many threads as instances. Equal weights are right.

#include <Kokkos_Core.hpp>

#include <iostream>
#include <vector>

template <class Exec>
bool is_right(bool meets_defect) {
  if (Exec().concurrency() < 2) return true;
  const std::vector<double> weights{1, meets_defect ? 1e6 : 1};
  const std::vector<Exec> instances = Kokkos::Experimental::partition_space(Exec(), weights);
  std::cout << "With the weights 1 and " << weights[1] << ", the instances have "
            << instances[0].concurrency() << " and " << instances[1].concurrency() << " threads.\n";
  return instances[0].concurrency() > 0 && instances[1].concurrency() > 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
