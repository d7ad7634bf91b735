// sort(exec, view, begin, end) writes outside its bins, and usually crashes, if a key is infinite.
// With finite keys it is right.

#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>

#include <algorithm>
#include <iostream>
#include <limits>
#include <vector>

template <class Exec>
bool is_right(bool meets_defect) {
  const float far = meets_defect ? std::numeric_limits<float>::infinity() : 9;
  std::vector<float> keys{-10, far, 2, -far, 1, 10}, expected = keys;
  std::sort(expected.begin() + 1, expected.end() - 1);
  const Kokkos::View<float*, Kokkos::HostSpace> on_host(keys.data(), keys.size());
  const Kokkos::View<float*, Exec> view("keys", keys.size());
  Kokkos::deep_copy(view, on_host);
  Kokkos::sort(Exec(), view, 1, keys.size() - 1);
  Kokkos::deep_copy(on_host, view);
  std::cout << "The sorted part is " << keys[1] << ", " << keys[2] << ", " << keys[3] << ", "
            << keys[4] << ".\n";
  return keys == expected;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
