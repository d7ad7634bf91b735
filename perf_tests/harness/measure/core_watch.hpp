#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "assay/bench/machine.hpp"

namespace assay::bench {

/// Tells whether other work runs on the second hardware thread of a core that the rows use. Linux
/// counts no lost time for that, and a virtual machine can't even see the thread.
class CoreWatch {
 public:
  explicit CoreWatch(const Machine& machine, std::filesystem::path cpus = "/sys/devices/system/cpu")
      : machine_(machine), cpus_folder_(std::move(cpus)) {}

  void start_a_timing() { shared_at_the_start_ = shared_cpus(); }

  /// Whether one core had a neighbour both at the start and now. A single probe also meets brief
  /// work, such as an interrupt, and among a hundred cores one nearly always would.
  bool has_had_a_neighbour();

 private:
  struct Cpu {
    /// Names the core. Linux lists its hardware threads.
    std::string core;
    /// How often each slowness was seen, in whole percent of its logarithm.
    std::map<long, std::size_t> seen = {};
    std::size_t probes = 0;

    void add(double slowness);
    [[nodiscard]] double slowness_when_alone() const;
  };

  Cpu& cpu(int number);

  /// Probes the cores, and holds each against its own best so far. A core that has two of the run's
  /// own threads is left out. A GPU's run has none to probe.
  std::set<int> shared_cpus();

  const Machine& machine_;
  std::filesystem::path cpus_folder_;
  std::map<int, Cpu> cpus_;
  std::set<int> shared_at_the_start_;
};

}  // namespace assay::bench
