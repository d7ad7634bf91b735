#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay::report {

/// Who ought to have left a result.
struct Roster {
  /// 0 if nobody has said.
  std::uint64_t ranks = 0;
  std::vector<std::string> hosts = {};
};

}  // namespace assay::report
