#pragma once

#include "judge/criteria.hpp"
#include "judge/report.hpp"

namespace assay::report {

/// Ends the report on one node's `results`, with all that needs no other run: the floors, what the
/// GPU's condition explains, and the warnings. `node` holds what the report has found so far, with
/// the status of any fault that is not a row's. `warnings` go after the run's own.
void finish_node_report(Report& report, NodeRecord node, const Results& results,
                        const Criteria& criteria, const std::vector<std::string>& warnings = {});

}  // namespace assay::report
