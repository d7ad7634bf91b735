#pragma once

// What a device's peak bandwidth says of a run.

#include <string>
#include <vector>

#include "model/results.hpp"

namespace assay::report {

/// Marks a row as wrong if its arrays are memory-sized, and its rate is above the peak by more than
/// the cache can account for. It cannot have moved the bytes that it counts.
void hold_against_peak(Results& results);

/// The warnings that the run recorded, and then one for each operation that has a memory-sized row
/// below the share of the peak that it declares healthy.
std::vector<std::string> run_warnings(const Results& results);

}  // namespace assay::report
