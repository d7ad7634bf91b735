#pragma once

#include <vector>

#include "judge/finding.hpp"

namespace assay::report {

/// None for a healthy GPU, or for a run that recorded nothing of one.
std::vector<Finding> findings_of(const GpuCondition& gpu);

/// Whether the GPU reports something that slows its kernels.
bool is_held_back(const GpuCondition& gpu);

}  // namespace assay::report
