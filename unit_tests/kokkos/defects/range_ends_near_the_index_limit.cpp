// A RangePolicy that ends at the largest value of its index type runs the wrong indices, because
// its last chunk or block is rounded up beyond that value. One that ends far below is right.

#include <Kokkos_Core.hpp>

#include <climits>
#include <iostream>

template <class Exec>
bool is_right(bool meets_defect) {
  constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;
  const int length = is_host ? 1 : 70'000, end = meets_defect ? INT_MAX : INT_MAX / 2;
  Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>> range(end - length, end);
  range.set_chunk_size(64);
  const Kokkos::View<int, Exec> calls("calls");
  const auto count = KOKKOS_LAMBDA(int /*i*/) { Kokkos::atomic_inc(&calls()); };
  const auto count_in_scan = KOKKOS_LAMBDA(int /*i*/, int& /*sum*/, bool is_final) {
    if (is_final) Kokkos::atomic_inc(&calls());
  };
  // Other patterns and lengths go wrong too, but may take minutes over it.
  if (is_host) {
    Kokkos::parallel_scan(range, count_in_scan);
  } else {
    Kokkos::parallel_for(range, count);
  }
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "A range of " << length << " up to " << end << " made " << made << " calls.\n";
  return made == length;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
