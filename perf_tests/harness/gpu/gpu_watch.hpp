#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "assay/bench/machine.hpp"
#include "harness/gpu/nvml.hpp"

namespace assay::bench {

/// Records the condition of an NVIDIA GPU over a run. With any other device, or without NVML, it
/// does nothing.
///
/// It has no thread of its own, because a query shares the driver with the launches that are being
/// timed. The thread that times calls it instead, the moment that a timed loop has ended.
class GpuWatch {
 public:
  /// `own_processes` of those on the device belong to the run.
  explicit GpuWatch(const Machine& machine, unsigned own_processes = 1);

  void sample();

  /// Takes the first sample, and then at most ten a second, in at most a twentieth of the time.
  void sample_if_due();

  /// Whether the last sample found another process on the device.
  [[nodiscard]] bool is_shared() const { return latest_.other_processes.value_or(0) > 0; }

  /// The clocks, power and temperature in the last sample, named as a soak's counters.
  [[nodiscard]] std::map<std::string, double> readings() const;

  /// For the end of the run.
  void count_memory_errors();

  /// The gpu_* keys so far. Any thread may ask, and a GPU that hangs can't hold it up.
  [[nodiscard]] std::map<std::string, std::string> context() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<NvmlDevice> device_;
  unsigned own_processes_;
  GpuLimits limits_;
  Clock::time_point next_sample_ = Clock::time_point::min();
  mutable std::mutex mutex_;
  /// Only those that changed what the result says, so that a long soak keeps no more than a short
  /// one.
  std::vector<GpuSample> samples_;
  GpuSample latest_;
  MemoryErrors errors_;
};

}  // namespace assay::bench
