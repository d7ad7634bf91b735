#pragma once

#include <set>
#include <string>
#include <vector>

namespace assay::suite {

using CpuSet = std::set<int>;

/// The CPUs on which the calling thread may run.
CpuSet cpus_of_this_thread();

/// "one thread", "bound", "unbound" or "oversubscribed", given the CPUs that each thread may use.
std::string binding_of(const std::vector<CpuSet>& threads);

}  // namespace assay::suite
