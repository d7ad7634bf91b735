#pragma once

#include <string>
#include <vector>

#include "judge/history.hpp"
#include "model/named_row.hpp"

namespace assay::report {

/// The roofline, each variant against the peak, bandwidth against size, and the curves that rows
/// declare.
std::string run_charts(const Results& results);

/// Nothing unless some of the measured `rows` count flops, and some bytes of the device's memory.
std::string roofline(const std::vector<NamedRow>& rows, const Context& context);

std::string change_chart(const NodeVerdict& node, const Rules& rules);

/// Nodes by rows, for each kind of hardware.
std::string heat_maps(const Verdict& verdict, const Rules& rules);

/// The whole run, each family, and the rows that moved, run by run.
std::string history_charts(const Verdict& verdict, const Rules& rules,
                           const std::vector<Timeline>& timelines);

/// Each row's rate, and the clocks, power and temperature, over time.
std::string soak_charts(const Results& results);

}  // namespace assay::report
