// A reduction to an array of one-byte values counts its blocks and its elements in one signed byte.
// So it loses the blocks after the 127th, and crashes if the array has more than 127 elements. A
// short range and array are right.

#include <Kokkos_Core.hpp>

#include <iostream>

struct CountTheLastIndex {
  using value_type = unsigned char[];
  unsigned value_count;
  int last;

  KOKKOS_FUNCTION void operator()(int i, unsigned char* counts) const { counts[0] += i == last; }
};

template <class Exec>
bool counts_once(unsigned elements, int length) {
  const Kokkos::View<unsigned char*, Exec> counts("counts", elements);
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Exec>(0, length),
                          CountTheLastIndex{elements, length - 1}, counts);
  const int count = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts)(0);
  std::cout << "The last of " << length << " indices was counted " << count << " times.\n";
  return count == 1;
}

template <class Exec>
bool is_right(bool meets_defect) {
  return counts_once<Exec>(4, meets_defect ? 40'000 : 1000) &&
         counts_once<Exec>(meets_defect ? 200 : 100, 129);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
