#pragma once

#include <vector>

#include "present/report.hpp"

namespace assay::report {

/// For one node, a check for each row and test; for several, one for each node. Every other finding
/// that is no mere remark gets one too.
std::vector<Check> checks_of(const Verdict& verdict, const Rules& rules);

}  // namespace assay::report
