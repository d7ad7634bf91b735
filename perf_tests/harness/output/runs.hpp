#pragma once

// Google Benchmark's records of a row: one for each repetition, and one for each aggregate.

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

#include "assay/bench/row.hpp"

namespace assay::bench {

using Run = benchmark::BenchmarkReporter::Run;
using Runs = std::vector<Run>;

/// What is wrong with each wrong row, by its name.
using Faults = std::map<std::string, std::string>;

/// Google Benchmark 1.8 changed how a run is marked as failed, and gave times a unit.
template <class R = Run>
inline constexpr bool is_benchmark_1_7 = requires(R run) { run.error_occurred; };

/// Makes a record of `row` fit to be shown or saved:
/// - It has the row's own name, without Google Benchmark's "/repeats:3" or "/manual_time".
/// - If the row is among the `faults`, it is an error, even as an aggregate, which may be all that
///   is reported of the row.
/// - As a mean or a median, its rate is the row's work over its time, as a repetition's is.
/// - It holds no NaN or infinity, which JSON can't express.
void correct(Run& run, const Row& row, const Faults& faults);

/// The counter that holds the rate of `row`, or null if its time says all.
const char* rate_counter(const Row& row);

}  // namespace assay::bench
