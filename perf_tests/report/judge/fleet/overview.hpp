#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/fleet/judge.hpp"
#include "judge/report.hpp"

// The sections of a fleet's report that sum over nodes, and so stay short in any fleet.
namespace assay::report {

Section groups_section(const std::vector<GroupVerdict>& groups);

/// Settings in which some nodes differ from the most of their group: a likely cause of lagging.
Section odd_settings_section(const std::vector<GroupVerdict>& groups);

Section noisy_rows_section(const std::vector<GroupVerdict>& groups);

/// The rows that measure the neighbours, with the range of their rates.
Section shown_only_section(const std::vector<GroupVerdict>& groups);

/// `warnings` are more of them, each with its hosts.
Section fleet_warnings_section(const FleetVerdict& verdict,
                               std::map<std::string, std::set<std::string>> warnings);

Section medians_section(const GroupVerdict& group);

}  // namespace assay::report
