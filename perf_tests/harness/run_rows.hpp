#pragma once

#include "assay/bench/machine.hpp"
#include "assay/bench/row.hpp"
#include "harness/options.hpp"

namespace assay::bench {

/// Runs the rows that the flags select, writes the results, prints the verdict and returns the
/// exit status. Throws a UsageError before running anything. Google Benchmark allows one call in
/// each process.
int run_rows(const Options& options, Machine machine, Rows all_rows);

}  // namespace assay::bench
