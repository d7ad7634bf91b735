// A reduction to an array of one-byte values writes no result if its range needs more than 127
// blocks, and crashes if the array has more than 127 elements. A short range and array are right.

#include <Kokkos_Core.hpp>

#include <iostream>

struct CountTheFirstIndex {
  using value_type = unsigned char[];
  unsigned value_count;

  KOKKOS_FUNCTION void operator()(int i, unsigned char* counts) const {
    if (i == 0) ++counts[0];
  }
};

template <class Exec>
bool is_right(bool meets_defect) {
  const int length = meets_defect ? 40'000 : 1000;
  const Kokkos::View<unsigned char*, Exec> counts("counts", 4);
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Exec>(0, length), CountTheFirstIndex{4}, counts);
  const int count = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts)(0);
  std::cout << "Among " << length << " indices, the first was counted " << count << " times.\n";
  return count == 1;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
