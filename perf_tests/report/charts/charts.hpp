#pragma once

#include <string>
#include <vector>

#include "report/fleet/judge.hpp"
#include "report/results.hpp"
#include "report/verdict/row_changes.hpp"

// Each returns sections of HTML, or nothing if the data has nothing to draw.
namespace assay::report {

/// Each variant against the peak, bandwidth against size, and atomics by contention.
std::string run_charts(const Results& results);

std::string change_chart(const std::vector<RowChange>& rows);

/// Nodes by rows, for each kind of hardware.
std::string heat_maps(const std::vector<GroupVerdict>& groups);

}  // namespace assay::report
