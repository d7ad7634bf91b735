#pragma once

#include <string>
#include <vector>

#include "judge/fleet/judge.hpp"
#include "judge/history/trends.hpp"
#include "judge/row_changes.hpp"
#include "model/named_row.hpp"
#include "model/results.hpp"

// Each returns sections of HTML, or nothing if the data has nothing to draw.
namespace assay::report {

/// The roofline, each variant against the peak, bandwidth against size, and the curves that rows
/// declare.
std::string run_charts(const Results& results);

/// Nothing unless some of the measured `rows` count flops, and some bytes of the device's memory.
std::string roofline(const std::vector<NamedRow>& rows, const Context& context);

std::string change_chart(const std::vector<RowChange>& rows);

/// Nodes by rows, for each kind of hardware.
std::string heat_maps(const std::vector<GroupVerdict>& groups);

/// The whole run, each family, and the rows that moved, run by run.
std::string history_charts(const History& history, const Trends& trends);

}  // namespace assay::report
