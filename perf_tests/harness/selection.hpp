#pragma once

#include <string>
#include <vector>

#include "assay/bench/machine.hpp"
#include "harness/options.hpp"

namespace assay::bench {

/// The rows that the flags ask for. Throws a UsageError if there is none, or one does not fit.
Rows select_rows(Rows rows, const Options& options, const Machine& machine);

/// Says so if the rates of these rows will mislead.
std::vector<std::string> size_warnings(const Rows& rows, const Options& options,
                                       const Machine& machine);

}  // namespace assay::bench
