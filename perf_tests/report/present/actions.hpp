#pragma once

#include <vector>

#include "present/report.hpp"

namespace assay::report {

/// Adds the sentences on what to do about `findings`, the gravest of which comes first.
void add_actions(Report& report, const std::vector<const Finding*>& findings);

}  // namespace assay::report
