#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/gpu/nvml.hpp"

namespace assay::bench {

/// The gpu_* keys of a result's context, as format/keys.hpp defines them.
std::map<std::string, std::string> describe_condition(const GpuLimits& limits,
                                                      const std::vector<GpuSample>& samples,
                                                      const MemoryErrors& errors);

}  // namespace assay::bench
