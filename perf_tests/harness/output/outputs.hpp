#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <ostream>
#include <string>

#include "assay/format/named_file.hpp"
#include "assay/format/result_file.hpp"
#include "harness/options.hpp"
#include "harness/output/reporters.hpp"

namespace assay::bench {

/// Where the results of a run go: the display, --benchmark_out and --assay_out_dir. All that a
/// program is to read is written whole, when the run ends or is stopped.
class Outputs {
 public:
  /// Throws a UsageError for a file that could not be written.
  Outputs(const Options& options, const Rows& rows, const Faults& faults);

  /// The two reporters that Google Benchmark takes.
  benchmark::BenchmarkReporter* display_reporter() { return &displayed_; }
  benchmark::BenchmarkReporter* file_reporter() { return &filed_; }

  /// Standard output, unless a program is to read that.
  [[nodiscard]] std::ostream& stream_for_people() const;

  /// The result file of the rows that have ended.
  [[nodiscard]] std::string json() const;

  struct Saved {
    int status = format::exit_ok;
    /// Lines for standard error: where the results are, and what could not be written.
    std::string notes;
  };

  /// Adds `context` to the results, and writes them wherever it can. Any thread may call it, and
  /// only the first call counts.
  Saved save(const std::map<std::string, std::string>& context, bool run_is_complete);

 private:
  /// What shows each row as it ends, if anything does.
  benchmark::BenchmarkReporter* live_display();
  void attempt(const std::function<void()>& write);
  void write_rank_file(bool run_is_complete);
  [[nodiscard]] std::string text_for_benchmark_out() const;
  void print_for_programs() const;

  const Options& options_;
  std::optional<std::string> display_format_;
  std::optional<format::ResultFile> rank_file_;
  std::optional<format::NamedFile> benchmark_out_;
  ProgressReporter progress_;
  Recorder displayed_;
  Recorder filed_;
  std::once_flag saving_;
  Saved saved_;
};

}  // namespace assay::bench
