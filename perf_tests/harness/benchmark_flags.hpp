#pragma once

#include <string_view>

#include "harness/measure/pace.hpp"
#include "harness/options.hpp"

namespace assay::bench {

/// What the flags make of the defaults. Throws a UsageError for a bad time or count.
Pace pace_of(const Options& options);

/// Gives Google Benchmark its flags. Throws a UsageError for one that it doesn't know, or would
/// answer with an exit status of its own.
void initialize_benchmark(const Options& options);

/// Whether the switch --benchmark_`name` is on.
bool is_on(const Options& options, std::string_view name);

}  // namespace assay::bench
