#pragma once

#include "judge/fleet/judge.hpp"

namespace assay::report {

/// It takes this many nodes to tell which one is slow.
inline constexpr std::size_t least_peers = 3;

/// Judges each node's rows against its peers, the floors, and `baseline` unless that is null.
/// Noise alone fails a node with a chance of at most `false_alarm_rate` in each comparison.
GroupVerdict judge_group(const std::string& hardware, const HardwareGroup& group,
                         const Criteria& criteria, const Results* baseline,
                         double false_alarm_rate);

}  // namespace assay::report
