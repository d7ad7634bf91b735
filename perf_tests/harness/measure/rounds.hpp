#pragma once

#include <ostream>
#include <vector>

#include "harness/measure/pace.hpp"
#include "harness/measure/stage.hpp"

namespace assay::bench {

/// Measures all rows of the stages. Each round visits every operation once, on fresh arrays, so a
/// row's repetitions are spread over the whole run. Further rounds visit those that need it, while
/// there is time. `progress` gets a line for each row of the first stage, and for each later round.
void measure_in_rounds(const std::vector<Stage*>& stages, const Pace& pace, std::ostream& progress);

}  // namespace assay::bench
