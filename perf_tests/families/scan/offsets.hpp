#pragma once

#include "assay/bench.hpp"

namespace assay::bench::scan {

/// The offsets of a sparse row format.
void add_offsets(Family& family);

}  // namespace assay::bench::scan
