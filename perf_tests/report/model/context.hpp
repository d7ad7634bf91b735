#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace assay::report {

/// The keys and values of a file's context, as they stand there.
using Settings = std::map<std::string, std::string, std::less<>>;

/// What a run recorded of its GPU. format/keys.hpp defines each. What it did not record is 0.
struct GpuCondition {
  /// What was seen, and what the GPU can do.
  struct Gauge {
    double seen = 0;
    double full = 0;
  };

  std::string uuid;
  Gauge power_limit, sm_clock, memory_clock, link_generation, link_lanes;
  std::vector<std::string> throttle_reasons;
  double temperature = 0;
  double corrected_errors = 0;
  double uncorrected_errors = 0;
  bool is_remap_pending = false;
  bool has_remap_failed = false;
  double other_processes = 0;
};

/// What a result file says of the machine, the build and the run. What it leaves out is empty or 0.
struct Context {
  /// Only for showing them.
  Settings settings;
  /// It is 0 in another project's file.
  int format = 0;

  std::string host;
  std::optional<std::uint32_t> rank;
  /// The name of the GPU, or of the CPU.
  std::string device;
  std::string backend;
  /// A GPU's place on the bus, which its slices share.
  std::string bus_id;
  GpuCondition gpu;
  double peak_bytes_per_second = 0;
  double cache_bytes = 0;
  double triad_bytes_per_second = 0;

  std::string kokkos_version;
  /// Equal if all that a native row depends on is: the compiler, its flags, the driver, the
  /// threads.
  std::string toolchain;

  std::string date;
  /// In seconds since 1970.
  std::optional<long long> time;
  /// Why the run was stopped before its end.
  std::string incomplete;
  std::vector<std::string> warnings;
  bool is_quick = false;
  std::string pair;
  double spoiled_share = 0;
  double threads = 0;
  std::string filter;
  std::string shard;
  double tests_in_program = 0;
  double soak_seconds = 0;
  double soak_passes = 0;

  [[nodiscard]] bool is_soak() const { return soak_seconds > 0; }
  [[nodiscard]] bool from_assay() const { return format > 0; }
  [[nodiscard]] bool from_gpu() const { return !bus_id.empty(); }
};

}  // namespace assay::report
