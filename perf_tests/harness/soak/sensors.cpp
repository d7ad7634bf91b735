#include "harness/soak/sensors.hpp"

#include <algorithm>
#include <fstream>

#include "assay/format/keys.hpp"

namespace assay::bench {

// The files and their units are those of the kernel's hwmon/sysfs-interface.rst,
// gpu/amdgpu/thermal.rst and admin-guide/pm/cpufreq.rst.
std::map<std::string, double> read_sensors(const std::string& bus_id,
                                           const std::filesystem::path& sys) {
  namespace counter = format::counter;
  std::map<std::string, double> readings;
  const auto read = [&](const char* name, const std::filesystem::path& file, double in_a_unit) {
    std::ifstream stream(file);
    stream.imbue(std::locale::classic());
    if (double number = 0; stream >> number)
      readings[name] = std::max(readings[name], number / in_a_unit);
  };
  const bool is_host = bus_id.empty();
  if (is_host)
    read(counter::clock_mhz, sys / "devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", 1e3);
  std::error_code absent;
  for (const std::filesystem::path& monitor : std::filesystem::directory_iterator(
           is_host ? sys / "class/hwmon" : sys / "bus/pci/devices" / bus_id / "hwmon", absent)) {
    std::string driver;
    std::ifstream(monitor / "name") >> driver;
    if (is_host && driver != "coretemp" && driver != "k10temp") continue;
    for (const char* file : {"temp1_input", "temp2_input"})
      read(counter::temperature_c, monitor / file, 1e3);
    for (const char* file : {"power1_average", "power1_input"})
      read(counter::power_w, monitor / file, 1e6);
    read(counter::clock_mhz, monitor / "freq1_input", 1e6);
    read(counter::memory_clock_mhz, monitor / "freq2_input", 1e6);
  }
  return readings;
}

}  // namespace assay::bench
