// Kernels that two host threads launch on one instance of a host run at once, and share its scratch
// memory. One after the other they are right.

#include <Kokkos_Core.hpp>

#include <atomic>
#include <iostream>
#include <thread>

template <class Exec>
bool is_right([[maybe_unused]] bool meets_defect) {
  std::atomic<int> running = 0, overlaps = 0;
#ifndef KOKKOS_ENABLE_ATOMICS_BYPASS  // That build, like the Threads backend, is for one caller.
  if constexpr (std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>) {
    if (std::string(Exec::name()) == "Threads") return true;
    const auto launch = [&] {
      Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 1), [&](int /*only*/) {
        if (++running > 1) ++overlaps;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        --running;
      });
    };
    std::thread other(launch);
    if (!meets_defect) other.join();
    launch();
    if (meets_defect) other.join();
  }
#endif
  std::cout << (overlaps > 0 ? "Two kernels ran at once.\n" : "The kernels took turns.\n");
  return overlaps == 0;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Exec = Kokkos::DefaultExecutionSpace;
  return is_right<Exec>(false) && is_right<Exec>(true) ? 0 : 1;
}
