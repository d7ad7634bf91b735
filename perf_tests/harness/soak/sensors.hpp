#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace assay::bench {

/// What Linux tells of the clocks, power and temperature of the GPU at `bus_id`, as it does for
/// AMD's, or without one of the host's CPU. They are named as a soak's counters. What it does not
/// tell is absent.
std::map<std::string, double> read_sensors(const std::string& bus_id,
                                           const std::filesystem::path& sys = "/sys");

}  // namespace assay::bench
