#include "assay/testing/gpu/facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::suite {

std::string id_from_uuid(std::span<const unsigned char> uuid) {
  return fmt::format("{:02x}", fmt::join(uuid, ""));
}

}  // namespace assay::suite
