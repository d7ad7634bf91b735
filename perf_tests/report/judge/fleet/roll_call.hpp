#pragma once

#include "judge/fleet/judge.hpp"

namespace assay::report {

/// Finds the ranks and hosts that left no result, the nodes that lack benchmarks or tests,
/// and the GPUs and files that appear twice.
void call_the_roll(FleetVerdict& verdict, const FleetCriteria& asked);

}  // namespace assay::report
