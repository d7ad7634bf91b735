#pragma once

#include <benchmark/benchmark.h>

#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>

#include "assay/format/result_file.hpp"
#include "harness/options.hpp"
#include "harness/reporters.hpp"

namespace assay::bench {

/// Where the results of a run go: the display, --benchmark_out and --assay_out_dir.
class Outputs {
 public:
  /// Throws a UsageError for a file that could not be written.
  Outputs(const Options& options, std::size_t rows, const Faults& faults);

  /// The two reporters that Google Benchmark takes. Where the second is null, it makes its own.
  benchmark::BenchmarkReporter* display_reporter() { return &display_; }
  benchmark::BenchmarkReporter* file_reporter() { return writes_json_ ? &json_file_ : nullptr; }

  /// Standard output, unless a program is to read that.
  [[nodiscard]] std::ostream& stream_for_people() const;

  /// The result file of the rows that have ended.
  [[nodiscard]] std::string json() const { return display_.json(); }

  /// Writes the files. Any thread may call it, and only the first call counts.
  void save(bool run_is_complete);

 private:
  std::optional<std::string> display_format_;
  std::string benchmark_out_;
  bool writes_json_;
  std::optional<format::ResultFile> rank_file_;
  ProgressReporter progress_;
  Recorder display_;
  benchmark::JSONReporter json_writer_;
  Recorder json_file_;
  std::once_flag saved_;
};

}  // namespace assay::bench
