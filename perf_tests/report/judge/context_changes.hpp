#pragma once

#include "judge/report.hpp"
#include "model/results.hpp"

namespace assay::report {

/// What differs between the machines and builds of two runs, the likeliest causes first.
Section context_changes(const Context& baseline, const Context& result);

}  // namespace assay::report
