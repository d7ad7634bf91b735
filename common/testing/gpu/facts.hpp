#pragma once

#include <string>

namespace assay::suite {

/// What a GPU says about itself. A member is zero or empty where it says nothing.
struct Gpu {
  std::string name;
  std::string id;
  std::string driver;
  double peak_bytes_per_second = 0;
  double cache_bytes = 0;
  double free_bytes = 0;
};

}  // namespace assay::suite
