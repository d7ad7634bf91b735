#pragma once

#include "assay/bench.hpp"

namespace assay::bench::reduce {

/// Adds the sums that are a step away from a flat array: rows of many widths in both layouts,
/// grids, and terms of many magnitudes.
void add_shapes(Family& family);

}  // namespace assay::bench::reduce
