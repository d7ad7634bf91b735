#pragma once

#include <span>
#include <vector>

#include "judge/node_judge.hpp"
#include "model/roster.hpp"

namespace assay::report {

/// Holds each node against the usual one of its hardware, where it has enough peers, and returns
/// the findings that are of no one node. A node must have `share_of_rows` of the fullest one's.
std::vector<Finding> hold_against_peers(std::span<NodeJudge> judges, const Rules& rules,
                                        double share_of_rows);

/// `baseline` may be null. Throws an InputError if it can't serve as one, or if no host of the
/// roster has a result.
Verdict judge_fleet(const std::vector<Node>& nodes, const Node* baseline, const Roster& roster,
                    const Rules& rules);

}  // namespace assay::report
