#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <mutex>
#include <string>

#include "harness/output/runs.hpp"

namespace assay::bench {

/// One line for each row as it ends, where Google Benchmark's console would print nine.
class ProgressReporter : public benchmark::BenchmarkReporter {
 public:
  ProgressReporter(const Rows& rows, const Faults& faults) : rows_(rows), faults_(faults) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const Runs& runs) override;

 private:
  const Rows& rows_;
  const Faults& faults_;
  std::size_t name_width_ = 0;
  std::size_t done_ = 0;
  std::string last_row_;
};

/// Corrects the runs of `rows` and keeps them. It passes them on to `next`, unless that is null.
class Recorder : public benchmark::BenchmarkReporter {
 public:
  Recorder(const Rows& rows, const Faults& faults, benchmark::BenchmarkReporter* next = nullptr)
      : rows_(rows), faults_(faults), next_(next) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const Runs& runs) override;

  /// Those of the rows that have ended. Any thread may ask.
  [[nodiscard]] Runs runs() const;

 private:
  const Rows& rows_;
  const Faults& faults_;
  benchmark::BenchmarkReporter* next_;
  mutable std::mutex mutex_;
  Runs runs_;
};

}  // namespace assay::bench
