#pragma once

#include "assay/bench.hpp"

namespace assay::bench::reduce {

/// Exact sums of terms that span many decades.
void add_wide_terms(Family& family);

}  // namespace assay::bench::reduce
