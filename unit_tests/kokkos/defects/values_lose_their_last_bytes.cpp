// A reduction loses the last bytes of a value that is larger than 4 bytes and no multiple of 4,
// such as five shorts, because it copies whole words. Six shorts are right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <int Count>
struct Shorts {
  unsigned short values[Count] = {};

  KOKKOS_FUNCTION Shorts& operator+=(const Shorts& other) {
    for (int k = 0; k < Count; ++k) values[k] += other.values[k];
    return *this;
  }
};

template <class Exec, int Count>
bool counts_in_the_last(int length) {
  Shorts<Count> total;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Exec>(0, length),
      KOKKOS_LAMBDA(int /*i*/, Shorts<Count>& sum) { ++sum.values[Count - 1]; }, total);
  const int last = total.values[Count - 1];
  std::cout << "In the last of " << Count << " shorts, " << length << " ones make " << last
            << ".\n";
  return last == length;
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? counts_in_the_last<Exec, 5>(1000) : counts_in_the_last<Exec, 6>(700);
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
