#pragma once

#include "present/report.hpp"

namespace assay::report {

/// Adds a table for each verdict that one node's rows got against a reference, and counts those
/// that are no findings in the banner.
void add_changes(Report& report, const NodeVerdict& node, const std::string& reference_title);

}  // namespace assay::report
