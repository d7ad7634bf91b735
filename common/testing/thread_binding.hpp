#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace assay::suite {

using CpuSet = std::set<int>;

/// The CPUs on which the calling thread may run.
CpuSet cpus_of_this_thread();

/// "one thread", "bound", "unbound" or "oversubscribed", given the CPUs that each thread may use.
std::string binding_of(const std::vector<CpuSet>& threads);

/// The number of this node's CPUs that the job may use, whichever of them this rank is bound to.
int cpus_of_this_job();

/// The warning for a node's `ranks` if they can't each have `cpus_each` of the job's `cpus` alone.
std::optional<std::string> shared_cpus_warning(int ranks, int cpus_each, int cpus);

}  // namespace assay::suite
