#pragma once

// Google Benchmark's records of a row: one for each repetition, and one for each aggregate.

#include <benchmark/benchmark.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "assay/bench/row.hpp"

namespace assay::bench {

using Run = benchmark::BenchmarkReporter::Run;
using Runs = std::vector<Run>;

/// Google Benchmark 1.8 changed how a run is marked as failed, and gave times a unit.
template <class R = Run>
inline constexpr bool is_benchmark_1_7 = requires(R run) { run.error_occurred; };

/// All that was measured in one turn of a row.
struct Timing {
  std::int64_t runs = 0;
  /// Of all those runs together.
  double seconds = 0;
  double cpu_seconds = 0;
  /// These two are as in Turn.
  double seconds_spent = 0;
  double interference = 0;
  std::map<std::string, double> counters = {};
  /// 0 unless the host is a virtual machine.
  double handoff_ns = 0;
};

/// What a way of running rows has found so far. Any thread may ask.
class Measurements {
 public:
  Measurements() = default;
  Measurements(const Measurements&) = delete;
  Measurements& operator=(const Measurements&) = delete;
  virtual ~Measurements() = default;

  /// The records of the rows that have a repetition, or are wrong.
  [[nodiscard]] virtual Runs runs() const = 0;
  /// What the result's context says of them.
  [[nodiscard]] virtual std::map<std::string, std::string> context() const = 0;
  [[nodiscard]] virtual bool found_a_fault() const = 0;
};

/// The records of `repetitions` and, of two or more, their aggregates. In a mean or a median too,
/// the rate is the row's work over the time. None holds a NaN or infinity, which JSON lacks.
Runs runs_of(const Row& row, const std::vector<Timing>& repetitions, double peak_bytes_per_second);

Run wrong_run(const Row& row, const std::string& fault);

/// Runs the benchmarks that the program has registered with Google Benchmark by itself, if any.
Runs run_foreign_benchmarks();

/// Throws a UsageError if the filter selects any of those.
void refuse_foreign_benchmarks();

/// `runs` without the repetitions of rows that have aggregates.
Runs only_aggregates(Runs runs);

}  // namespace assay::bench
