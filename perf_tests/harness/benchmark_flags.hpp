#pragma once

#include "harness/options.hpp"

namespace assay::bench {

/// Gives Google Benchmark its flags, after Assay's defaults. Throws a UsageError for one that it
/// doesn't know, or would answer with an exit status of its own.
void initialize_benchmark(const Options& options, int usual_repetitions);

/// Whether --benchmark_list_tests is on.
bool lists_only(const Options& options);

}  // namespace assay::bench
