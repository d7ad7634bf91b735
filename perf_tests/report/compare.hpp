#pragma once

#include "report/report.hpp"
#include "report/results.hpp"
#include "report/tolerances.hpp"

namespace assay::report {

/// The verdict on a run against a baseline.
Report compare_report(const Results& baseline, const Results& result, const Tolerances& tolerances);

}  // namespace assay::report
