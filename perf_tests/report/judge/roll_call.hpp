#pragma once

#include <span>
#include <vector>

#include "judge/node_judge.hpp"
#include "model/roster.hpp"

namespace assay::report {

/// Finds the nodes that lack benchmarks, tests or peers, or have a defect that their peers lack,
/// and the GPUs and files that appear twice. Ranks and hosts that left no result go to `absences`.
/// Throws an InputError if no host of the roster has a result.
void call_the_roll(std::span<NodeJudge> judges, const Roster& roster, bool needs_rates,
                   std::vector<Finding>& absences);

}  // namespace assay::report
