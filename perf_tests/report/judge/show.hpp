#pragma once

#include "judge/report.hpp"
#include "model/results.hpp"

namespace assay::report {

/// The verdict on one run.
Report show_report(const Results& results);

}  // namespace assay::report
