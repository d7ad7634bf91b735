#pragma once

#include "assay/bench.hpp"

namespace assay::bench::mdrange {

/// Sums and minima of a function over a box.
void add_boxes(Family& family);

}  // namespace assay::bench::mdrange
