#pragma once

#include "judge/fleet/judge.hpp"

namespace assay::report {

NodeRecord record_of(const GroupVerdict& group, const NodeVerdict& node);

}  // namespace assay::report
