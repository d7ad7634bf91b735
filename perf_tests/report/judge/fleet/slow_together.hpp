#pragma once

// Faults that many nodes share. Both look at the whole run, and failing that at each family.

#include "judge/fleet/judge.hpp"

namespace assay::report {

/// Where most of a group is slow, so is its median, and no node lags it. What shows is a second,
/// faster cluster of nodes. This fails the nodes of the slower one.
void find_split(GroupVerdict& group);

/// Names hosts that are neighbours by name, as a rack's are, and that lag the rest together by more
/// than half of the tolerance. That fails none of them.
void find_lagging_hosts(GroupVerdict& group);

}  // namespace assay::report
