#pragma once

#include <string_view>

namespace assay::suite {

struct AmdMemory {
  double peak_bytes_per_second = 0;  ///< Zero if it is not known.
  double cache_bytes = 0;
};

/// Whether an MI300 or MI350 is one device, and not split into partitions. The smallest of them,
/// the MI300A, has 228 compute units, and a half of the largest has 152.
inline bool is_whole_package(int compute_units) { return compute_units >= 228; }

/// From what HIP says of a device: `gcnArchName`, as in "gfx90a:sramecc+:xnack-",
/// `multiProcessorCount`, `memoryClockRate`, `memoryBusWidth` and `l2CacheSize`. It says neither
/// how many transfers the memory makes in a cycle of that clock, nor that there is a cache behind
/// the L2, nor which share of the memory a partition can use. A wrong peak would fail a healthy
/// device, so a partition gets none, and nor does an architecture that is not listed.
inline AmdMemory amd_memory(std::string_view architecture, int compute_units, int clock_kilohertz,
                            int bus_bits, int l2_bytes) {
  const std::string_view name = architecture.substr(0, architecture.find(':'));
  const double per_transfer = 1e3 * clock_kilohertz * bus_bits / 8;
  if (name == "gfx906" || name == "gfx908" || name == "gfx90a") {
    return {2 * per_transfer, static_cast<double>(l2_bytes)};
  }
  constexpr double infinity_cache_bytes = 256 << 20;
  if (name == "gfx942" || name == "gfx950") {
    return {is_whole_package(compute_units) ? 4 * per_transfer : 0, infinity_cache_bytes};
  }
  return {0, static_cast<double>(l2_bytes)};
}

}  // namespace assay::suite
