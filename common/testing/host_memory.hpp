#pragma once

#include <filesystem>

namespace assay::suite {

/// What this process may still allocate: the node's free memory, within the limits of its control
/// groups, which is how Slurm and containers ration it. `root` is for tests.
double host_available_bytes(const std::filesystem::path& root = "/");

}  // namespace assay::suite
