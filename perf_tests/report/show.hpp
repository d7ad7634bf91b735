#pragma once

#include <iosfwd>

#include "report/report.hpp"
#include "report/results.hpp"

namespace assay::report {

/// The verdict on one run.
Report show_report(const Results& results);

/// Prints that verdict and returns the exit status.
int show(const Results& results, std::ostream& out);

}  // namespace assay::report
