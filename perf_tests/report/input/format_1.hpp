#pragma once

#include "model/results.hpp"

namespace assay::report {

/// In result format 1, rows do not declare their traits. This gives them the ones that follow from
/// their names. No other part of the report knows a family or a variant.
void add_format_1_traits(Results& results);

}  // namespace assay::report
