#pragma once

#include "model/results.hpp"

namespace assay::report {

/// Gives the rows of result formats 1 and 2 the traits that they would declare today. No other part
/// of the report knows a family or a variant.
void add_missing_traits(Results& results);

}  // namespace assay::report
