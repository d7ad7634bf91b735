#pragma once

#include <string_view>

namespace assay::suite {

struct AmdMemory {
  double peak_bytes_per_second = 0;  ///< Zero if it is not known.
  double cache_bytes = 0;
};

/// From what HIP says of a device: `gcnArchName`, as in "gfx90a:sramecc+:xnack-",
/// `memoryClockRate`, `memoryBusWidth` and `l2CacheSize`. It says neither how many transfers the
/// memory makes in a cycle of that clock, nor that there is a cache behind the L2. A peak that is
/// too low would fail a healthy device, so an architecture that is not listed gets none.
inline AmdMemory amd_memory(std::string_view architecture, int clock_kilohertz, int bus_bits,
                            int l2_bytes) {
  const std::string_view name = architecture.substr(0, architecture.find(':'));
  const double per_transfer = 1e3 * clock_kilohertz * bus_bits / 8;
  if (name == "gfx906" || name == "gfx908" || name == "gfx90a") {
    return {2 * per_transfer, static_cast<double>(l2_bytes)};
  }
  constexpr double infinity_cache_bytes = 256 << 20;
  if (name == "gfx942" || name == "gfx950") return {4 * per_transfer, infinity_cache_bytes};
  return {0, static_cast<double>(l2_bytes)};
}

}  // namespace assay::suite
