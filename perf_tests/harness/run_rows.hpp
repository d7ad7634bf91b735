#pragma once

#include "assay/bench/machine.hpp"
#include "assay/bench/row.hpp"
#include "harness/against/channel.hpp"
#include "harness/deadline.hpp"
#include "harness/options.hpp"
#include "harness/output/outputs.hpp"

namespace assay::bench {

/// Runs the rows that the flags select, writes the results, prints the verdict and returns the
/// exit status. Throws a UsageError before running anything. Google Benchmark allows one call in
/// each process. With a `parent`, that process chooses the turns and gives the verdict.
int run_rows(const Options& options, Outputs& outputs, Machine machine, Rows all_rows,
             Deadline* deadline = nullptr, const Channel* parent = nullptr);

}  // namespace assay::bench
