#pragma once

#include "judge/criteria.hpp"
#include "judge/report.hpp"
#include "model/results.hpp"

namespace assay::report {

/// The verdict on a run against a baseline.
Report compare_report(const Results& baseline, const Results& result,
                      const Criteria& criteria = {});

}  // namespace assay::report
