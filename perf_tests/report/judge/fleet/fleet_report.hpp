#pragma once

#include <string>
#include <vector>

#include "judge/fleet/judge.hpp"
#include "judge/report.hpp"

namespace assay::report {

/// Which nodes are wrong, slow or missing. The report points into `verdict`.
Report fleet_report(const FleetVerdict& verdict, const std::vector<std::string>& unreadable,
                    const FleetCriteria& asked);

}  // namespace assay::report
