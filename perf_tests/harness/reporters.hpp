#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace assay::bench {

using Run = benchmark::BenchmarkReporter::Run;
using Faults = std::map<std::string, std::string>;

/// Google Benchmark 1.8 changed how a run is marked as failed, and gave times a unit.
template <class R = Run>
inline constexpr bool is_benchmark_1_7 = requires(R run) { run.error_occurred; };

/// One line for each row as it ends, where Google Benchmark's console would print nine.
class ProgressReporter : public benchmark::BenchmarkReporter {
 public:
  ProgressReporter(std::size_t rows, const Faults& faults) : rows_(rows), faults_(faults) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;

 private:
  std::size_t rows_;
  const Faults& faults_;
  std::size_t name_width_ = 0;
  std::size_t done_ = 0;
  std::string last_row_;
};

/// Passes runs on to another reporter and keeps them. The aggregates of a wrong row become errors
/// too: they may be all that is reported of it.
class Recorder : public benchmark::BenchmarkReporter {
 public:
  Recorder(benchmark::BenchmarkReporter& next, const Faults& faults)
      : next_(next), faults_(faults) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override { next_.Finalize(); }

  /// The result file of the rows that have ended. Any thread may ask.
  [[nodiscard]] std::string json() const;

 private:
  benchmark::BenchmarkReporter& next_;
  const Faults& faults_;
  mutable std::mutex mutex_;
  std::vector<Run> runs_;
};

}  // namespace assay::bench
