#pragma once

#include <optional>

#include "judge/finding.hpp"

namespace assay::report {

/// Whether a row's rate sank during a soak: its slowest later quarter is held against its first.
/// Noise alone may fail it at the rate `error_rate`. The finding lacks the row's name and unit.
std::optional<Finding> find_sinking(const Rate& rate, double tolerance, double error_rate);

}  // namespace assay::report
