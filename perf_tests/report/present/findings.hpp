#pragma once

#include "present/report.hpp"

namespace assay::report {

/// What every report begins with: the banner, what to do, the findings, and the runs' warnings.
Report report_of(const Verdict& verdict, const Rules& rules);

}  // namespace assay::report
