// parallel_scan calls join with its operands swapped, so an operation that is associative but does
// not commute gives wrong prefixes. Here it keeps the later of two numbers. The maximum, which
// gives the same prefixes and commutes, is right.

#include <Kokkos_Core.hpp>

#include <iostream>

struct CheckPrefixes {
  using value_type = int;
  bool commutes;
  int* wrong;

  KOKKOS_FUNCTION void join(int& earlier, const int& later) const {
    if (commutes ? later > earlier : later != 0) earlier = later;
  }
  KOKKOS_FUNCTION void operator()(int i, int& prefix, bool is_final) const {
    if (is_final && prefix != i) Kokkos::atomic_inc(wrong);
    join(prefix, i + 1);
  }
};

template <class Exec>
bool is_right(bool meets_defect) {
  const Kokkos::View<int, Exec> count("wrong prefixes");
  int wrong = 0, total = 0;
  Kokkos::parallel_scan(Kokkos::RangePolicy<Exec>(0, 100'000),
                        CheckPrefixes{!meets_defect, count.data()}, total);
  Kokkos::deep_copy(wrong, count);
  std::cout << wrong << " of 100000 prefixes are wrong, and the last number is " << total << ".\n";
  return wrong == 0 && total == 100'000;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
