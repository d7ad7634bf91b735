#pragma once

// The sections that tell what happened in a history.

#include "judge/history/trends.hpp"
#include "judge/report.hpp"

namespace assay::report {

/// As in "2026-03-01T02:00:00+00:00 (night-41.json)".
std::string name_of_run(const Node& run);

/// Each step, with what changed in the context at that run. What moved with its family, or with the
/// whole run, has no line of its own.
Section steps_section(const History& history, const Trends& trends);

/// Each creep, on the same terms.
Section creep_section(const History& history, const Trends& trends);

}  // namespace assay::report
