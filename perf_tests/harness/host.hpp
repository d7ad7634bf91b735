#pragma once

// The node and the launcher, as Linux and the environment describe them.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace assay::perf {

std::string host_name();
std::string cpu_model();
double host_cache_bytes();

/// What this process may still allocate: the node's free memory, within the limits of its control
/// groups, which is how Slurm and containers ration it. `root` is for tests.
double host_available_bytes(const std::filesystem::path& root = "/");

using CpuSet = std::set<int>;
CpuSet cpus_of_this_thread();
/// "one thread", "bound", "unbound" or "oversubscribed", given the CPUs that each thread may use.
std::string binding_of(const std::vector<CpuSet>& threads);

/// 0 without a launcher.
int launcher_rank();
/// The ranks on this node; 1 without a launcher.
int launcher_local_ranks();

}  // namespace assay::perf
