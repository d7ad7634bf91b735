#pragma once

#include "assay/bench/row.hpp"
#include "assay/bench/sizes.hpp"

namespace assay::bench {

/// The rows of every family that has registered itself. Throws a UsageError if there are none, or
/// if two have the same name.
Rows rows_of_all_families(Sizes& sizes);

}  // namespace assay::bench
