// Scans that two host threads launch on one instance at once get each other's partial sums, because
// they share its scratch memory. The same scans are right one after the other.

#include <Kokkos_Core.hpp>

#include <atomic>
#include <iostream>
#include <thread>

template <class Exec>
void scan_for_a_while(long weight, std::atomic<int>& wrong) {
  const Kokkos::Timer timer;
  for (int launch = 0; launch < 1000 && wrong == 0 && timer.seconds() < 0.5; ++launch) {
    long total = 0;
    Kokkos::parallel_scan(
        Kokkos::RangePolicy<Exec>(0, 3000),
        KOKKOS_LAMBDA(int /*i*/, long& sum, bool /*is_final*/) { sum += weight; }, total);
    if (total != 3000 * weight) ++wrong;
  }
}

template <class Exec>
bool is_right(bool meets_defect) {
  // Not every host backend and build allows launches from several threads.
  if (Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible) return true;
  std::atomic<int> wrong = 0;
  std::thread other([&] { scan_for_a_while<Exec>(1001, wrong); });
  if (!meets_defect) other.join();
  scan_for_a_while<Exec>(1, wrong);
  if (meets_defect) other.join();
  std::cout << (wrong > 0 ? "A scan had a wrong total.\n" : "All scans had the right total.\n");
  return wrong == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
