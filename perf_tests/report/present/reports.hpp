#pragma once

// The report of each command. It points to the verdict and the rules.

#include <string>
#include <vector>

#include "judge/history.hpp"
#include "present/report.hpp"

namespace assay::report {

/// `benchmarks` are the node's in full, or null.
Report show_report(const Verdict& verdict, const Rules& rules, const Results* benchmarks);

/// All that the health check says, in one line.
std::string health_line(const Verdict& verdict, const Rules& rules);

Report compare_report(const Verdict& verdict, const Rules& rules, const Node& baseline);

/// `baseline` may be null.
Report fleet_report(const Verdict& verdict, const Rules& rules, const Node* baseline);

Report history_report(const Verdict& verdict, const Rules& rules,
                      const std::vector<Timeline>& timelines);

/// As in "the family stream", or the name of a row.
std::string name_of(const Trend& trend, const Rules& rules);

/// As in "2026-03-01T02:00:00+00:00 (night-41.json)".
std::string name_of_run(const Node& run);

}  // namespace assay::report
