#pragma once

#include <string>

namespace assay::suite {

std::string host_name();

std::string cpu_model();

/// The size of all caches of the last level together.
double host_cache_bytes();

}  // namespace assay::suite
