#pragma once

#include "assay/bench/machine.hpp"
#include "assay/bench/row.hpp"

namespace assay::bench {

/// A host states no peak, so the report shows rates as shares of the tuned triad. If that is not
/// among `rows`, and they need it, this measures it and adds its rate to the machine's context. A
/// triad that is wrong joins `rows`, so that the run fails as it does for any wrong result.
void measure_triad(Machine& machine, Rows& rows);

}  // namespace assay::bench
