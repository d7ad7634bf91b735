#pragma once

#include <string>
#include <vector>

#include "report/fleet/judge.hpp"
#include "report/report.hpp"

namespace assay::report {

/// The verdict on a fleet: which nodes differ from the rest of their kind.
Report fleet_report(const std::vector<GroupVerdict>& groups,
                    const std::vector<std::string>& unreadable, const Tolerances& tolerances);

}  // namespace assay::report
