#include "assay/testing/gpu/facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::suite {

double nvidia_peak(int clock_kilohertz, int bus_bits, bool is_integrated) {
  return is_integrated ? 0 : 2 * 1e3 * clock_kilohertz * bus_bits / 8;
}

std::string id_from_uuid(std::span<const unsigned char> uuid) {
  return fmt::format("{:02x}", fmt::join(uuid, ""));
}

}  // namespace assay::suite
