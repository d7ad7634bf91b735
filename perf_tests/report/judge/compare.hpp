#pragma once

#include "judge/report.hpp"
#include "judge/tolerances.hpp"
#include "model/results.hpp"

namespace assay::report {

/// The verdict on a run against a baseline.
Report compare_report(const Results& baseline, const Results& result, const Tolerances& tolerances);

}  // namespace assay::report
