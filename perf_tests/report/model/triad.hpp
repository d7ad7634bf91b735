#pragma once

// Where no peak is known, as on a host, the tuned triad of the same run stands for the memory.

#include "model/results.hpp"

namespace assay::report {

/// Finds the rate of the run's largest tuned triad of doubles, or else of the triad that its
/// context states, and gives each row that moves bytes through the memory its share of that.
void hold_against_triad(Results& results);

}  // namespace assay::report
