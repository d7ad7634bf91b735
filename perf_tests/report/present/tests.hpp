#pragma once

// The parts of a report that come from the conformance tests.

#include "present/report.hpp"

namespace assay::report {

/// Adds the known defects that any node met, each once, with what to avoid.
void add_known_defects(Report& report);

/// Adds how much of one node was checked, area by area, and its known defects.
void add_tests(Report& report, const TestResults& tests);

}  // namespace assay::report
