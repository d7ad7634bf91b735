#pragma once

// The verdicts on one node: `show`, the health check and `compare`.

#include "judge/rules.hpp"
#include "judge/verdict.hpp"

namespace assay::report {

/// Whether its results are right, its GPU is well, and it meets the floors.
Verdict judge_alone(const Node& node, const Rules& rules);

/// The same, but its speed must have been held against a floor or a healthy share of the peak.
Verdict judge_health(const Node& node, const Rules& rules);

/// Throws an InputError if `baseline` can vouch for nothing.
Verdict judge_against(const Node& baseline, const Node& result, const Rules& rules);

/// Throws an InputError if `baseline` has no rate to hold `result` against, or is Assay's and has a
/// rate of 0. One with a wrong row passes, so that the caller can say which.
void require_usable_baseline(const Node& baseline, const Node& result, const Rules& rules);

}  // namespace assay::report
