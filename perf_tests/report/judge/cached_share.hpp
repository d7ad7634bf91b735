#pragma once

#include "model/node.hpp"

namespace assay::report {

/// The share of a row's bytes that the cache could hold. Above 1, the cache has room to spare.
double cached_share(const Sample& sample, const RowKind& row, const Context& context);

}  // namespace assay::report
