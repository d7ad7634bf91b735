#pragma once

#include <functional>

#include "harness/options.hpp"

namespace assay::bench {

/// --assay_against. This process starts no Kokkos: one child calls `run_own_rows`, another runs the
/// other program, and their rows are timed in turns. Prints the comparison, and returns its status.
int run_against(const Options& options, const std::function<int(Options)>& run_own_rows);

}  // namespace assay::bench
