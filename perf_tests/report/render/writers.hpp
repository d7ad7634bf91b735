#pragma once

#include <ostream>
#include <string_view>

#include "present/report.hpp"

namespace assay::report {

/// What needs attention comes last, where a terminal leaves it in view.
void write_terminal(const Report& report, std::ostream& out);

void write_markdown(const Report& report, std::ostream& out);

void write_junit(const Report& report, std::ostream& out);

/// A line for each node, each of its rows, and each of its tests that failed or met a known defect;
/// then one for each finding.
void write_csv(const Report& report, std::ostream& out);

/// Prometheus's text format.
void write_prometheus(const Report& report, std::ostream& out);

/// One a line.
void write_hosts(const std::set<std::string>& hosts, std::ostream& out);

/// The tags that CTest takes from a test's output and sends to CDash.
void write_ctest_measurements(const Report& report, std::ostream& out);

/// `charts` is markup, from the functions in charts/charts.hpp.
void write_html(const Report& report, std::string_view charts, std::ostream& out);

}  // namespace assay::report
