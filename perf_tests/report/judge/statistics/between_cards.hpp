#pragma once

// Healthy GPUs of one kind agree closely in nearly all rows, yet differ by several percent in a
// few. A card fails if it loses more than that, or in more rows.

#include <vector>

#include "judge/statistics/comparison.hpp"
#include "model/results.hpp"

namespace assay::report {

/// The share of its rate that one of those few rows may lose.
inline constexpr double drift_between_cards = 0.1;

/// Whether the two runs name their GPUs, and not the same one.
bool ran_on_two_cards(const Context& one, const Context& other);

/// If at most one judged row in a hundred lost more than it may, counts those among them as drifted
/// that are within `drift_between_cards`. A row that a tolerance names stays held to it.
void excuse_drift_between_cards(Comparison& comparison, const Yardstick& yardstick,
                                const std::vector<Sample>& samples, const RowRules& rules);

}  // namespace assay::report
