#pragma once

#include "harness/machine.hpp"
#include "harness/options.hpp"
#include "harness/row.hpp"

namespace assay::perf {

/// Runs the rows that the flags select, writes the results, prints the verdict and returns the
/// exit status. Throws a UsageError before running anything. Google Benchmark allows one call in
/// each process.
int run_suite(const Options& options, Machine machine, Rows all_rows);

}  // namespace assay::perf
