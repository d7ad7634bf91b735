// A parallel_scan of one-byte values gives wrong prefixes if its range needs more than 128 blocks.
// A shorter one is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  const int length = meets_defect ? 600'001 : 10'001;
  const Kokkos::View<int, Exec> count("wrong prefixes");
  Kokkos::parallel_scan(
      Kokkos::RangePolicy<Exec>(0, length),
      KOKKOS_LAMBDA(int i, unsigned char& sum, bool is_final) {
        if (i % 3 == 0) ++sum;
        if (is_final && sum != (i / 3 + 1) % 256) Kokkos::atomic_inc(&count());
      });
  int wrong = 0;
  Kokkos::deep_copy(wrong, count);
  std::cout << wrong << " of " << length << " prefixes are wrong.\n";
  return wrong == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
