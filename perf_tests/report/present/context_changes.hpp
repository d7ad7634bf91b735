#pragma once

#include "model/results.hpp"
#include "present/report.hpp"

namespace assay::report {

/// Whether a setting can explain a difference in speed, unlike the date or a temperature.
bool affects_speed(std::string_view name);

/// What differs between the machines and builds of two runs, the likeliest causes first.
Section context_changes(const Context& baseline, const Context& result);

}  // namespace assay::report
