#pragma once

#include "assay/bench.hpp"

namespace assay::bench::scan {

/// Adds the running sums of each row of a matrix.
void add_row_scans(Family& family);

}  // namespace assay::bench::scan
