#pragma once

#include "assay/bench.hpp"

namespace assay::bench::irregular {

/// Histograms of 2 to a million bins, whose samples are spread evenly or not at all.
void add_histograms(Family& family);

}  // namespace assay::bench::irregular
