#pragma once

// Where no peak is known, as on a host, the tuned triad of the same run stands for the memory.

#include <optional>

#include "model/results.hpp"

namespace assay::report {

/// The bytes a second of the run's largest tuned triad of doubles, or else of the triad that its
/// context states. Nothing if it has neither, or has a peak.
std::optional<double> triad_rate(const Results& results);

/// Gives each row that moves bytes through the memory its share of that rate.
void hold_against_triad(Results& results);

}  // namespace assay::report
