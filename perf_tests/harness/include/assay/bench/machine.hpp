#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "assay/bench/trial.hpp"

namespace assay::bench {

/// How much of its core a thread had for about 50 us.
struct CoreProbe {
  int cpu = 0;
  /// The time of a loop that needs all of a core, over that of one that needs next to none of it.
  /// So the clock's speed drops out.
  double slowness = 1;
};

CoreProbe probe_this_core();

/// Only an x86 processor tells.
bool is_a_virtual_machine(const std::filesystem::path& cpuinfo = "/proc/cpuinfo");

/// Runs a task once on each of a host's threads, with the thread's number, and waits for them.
using OnEachThread = std::function<void(const std::function<void(std::size_t)>&)>;

inline double no_handoff() { return 0; }

/// Makes a function that measures the nanoseconds in which a thread reads a cache line that the
/// next thread has just written, on average over the threads. One thread has `no_handoff`.
std::function<double()> handoff_timer(std::size_t threads, OnEachThread on_each_thread);

/// What the harness knows of the backend under test.
struct Machine {
  double cache_bytes = 0;  ///< All of the last level.
  double available_bytes = 0;
  bool is_host = false;
  bool uses_host_memory = true;
  double peak_bytes_per_second = 0;  ///< 0 if unknown.
  std::function<void()> fence = [] {};
  std::map<std::string, std::string> context = {};
  /// Why figures will mislead, each with its remedy.
  std::vector<std::string> warnings = {};
  /// The 16 bytes that identify an NVIDIA GPU; empty for any other device.
  std::vector<unsigned char> nvidia_uuid = {};
  /// The library that tells of that GPU's condition. It comes with the driver, and may be absent.
  std::string nvml_library = "libnvidia-ml.so.1";
  /// Whether a row's first run is checked too. Later runs may be right only thanks to what that one
  /// left in an intermediate array.
  bool checks_warm_up = false;
  /// On a host, it makes the trial of the tuned triad over that many doubles, with its arrays.
  std::function<Trial(Index)> triad = {};
  /// On a host, it calls `probe_this_core` on each of the backend's threads.
  std::function<std::vector<CoreProbe>()> probe_cores = {};
  /// On a virtual host, it is the `handoff_timer` of the backend's threads.
  std::function<double()> time_a_handoff = no_handoff;
};

struct RunningKokkos {
  std::shared_ptr<void> session;  ///< Kokkos is finalized when this goes, after `machine`.
  Machine machine;
};

/// Initializes Kokkos, takes its flags out of `argv` and describes the benchmarks' backend. This
/// alone in the harness needs Kokkos, so it is compiled with each program, against that one's.
RunningKokkos start_kokkos(const char* program, int& argc, char** argv);

class Family;

/// Adds the row that --assay_soak runs if there is no filter. It is compiled with `start_kokkos`.
void add_soak_load(Family& family);

}  // namespace assay::bench
