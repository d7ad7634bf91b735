#pragma once

#include <string>
#include <vector>

#include "judge/fleet/judge.hpp"
#include "judge/report.hpp"

namespace assay::report {

/// The verdict on a fleet: which nodes differ from the rest of their kind.
Report fleet_report(const std::vector<GroupVerdict>& groups,
                    const std::vector<std::string>& unreadable, const Tolerances& tolerances);

}  // namespace assay::report
