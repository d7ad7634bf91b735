#pragma once

#include <string_view>

#include "harness/options.hpp"

namespace assay::bench {

/// Gives Google Benchmark its flags, after Assay's defaults. Throws a UsageError for one that it
/// doesn't know, or would answer with an exit status of its own.
void initialize_benchmark(const Options& options, int usual_repetitions);

/// Whether the switch --benchmark_`name` is on.
bool is_on(const Options& options, std::string_view name);

}  // namespace assay::bench
