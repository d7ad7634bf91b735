// A parallel_scan under LaunchBounds below 128 runs nothing, and reports no error, because its
// blocks have 128 threads all the same. With bounds of 256 it is right.

#include <Kokkos_Core.hpp>

#include <iostream>

template <class Exec, unsigned Threads>
bool scans_every_index() {
  const Kokkos::View<int, Exec> calls("calls");
  Kokkos::parallel_scan(
      Kokkos::RangePolicy<Exec, Kokkos::LaunchBounds<Threads, 1>>(0, 1000),
      KOKKOS_LAMBDA(int /*i*/, int& /*sum*/, bool is_final) {
        if (is_final) Kokkos::atomic_inc(&calls());
      });
  int made = 0;
  Kokkos::deep_copy(made, calls);
  std::cout << "In blocks of " << Threads << ", a scan of 1000 made " << made << " final calls.\n";
  return made == 1000;
}

template <class Exec>
bool is_right(bool meets_defect) {
  return meets_defect ? scans_every_index<Exec, 64>() : scans_every_index<Exec, 256>();
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
