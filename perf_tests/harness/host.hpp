#pragma once

// The node and the launcher, as Linux and the environment describe them.

#include <filesystem>
#include <string>

namespace assay::perf {

std::string host_name();
std::string cpu_model();
double host_cache_bytes();

/// What this process may still allocate: the node's free memory, within the limits of its control
/// groups, which is how Slurm and containers ration it. `root` is for tests.
double host_available_bytes(const std::filesystem::path& root = "/");

/// 0 without a launcher.
int launcher_rank();
/// The ranks on this node; 1 without a launcher.
int launcher_local_ranks();

}  // namespace assay::perf
