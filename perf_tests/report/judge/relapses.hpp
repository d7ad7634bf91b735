#pragma once

// Faults that come and go, so that a history's latest run may well be free of them. One spell of a
// fault may have been mended; a second shows that it was not.

#include <vector>

#include "judge/comparison.hpp"

namespace assay::report {

/// The rows and scopes that fell below what is `usual` more than once. The oldest run comes first.
std::vector<Finding> find_recurring_losses(const std::vector<Levels>& runs, const Levels& usual,
                                           const Rules& rules, ErrorRates rates);

/// Finds whether the GPU in use fell sick, or runs began to stop early, more than once.
std::vector<Finding> find_recurring_faults(const std::vector<const Node*>& runs);

}  // namespace assay::report
