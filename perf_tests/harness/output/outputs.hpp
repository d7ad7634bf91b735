#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "assay/format/named_file.hpp"
#include "assay/format/result_file.hpp"
#include "harness/options.hpp"
#include "harness/output/runs.hpp"

namespace assay::bench {

/// Where the results of a run go: the display, --benchmark_out and --assay_out_dir. Each is written
/// whole, when the run ends or is stopped.
class Outputs {
 public:
  /// Throws a UsageError for a file that could not be written.
  explicit Outputs(const Options& options);

  struct Saved {
    int status = format::exit_ok;
    /// Lines for standard error: where the results are, and what could not be written.
    std::string notes;
    /// The result with every repetition, whatever the flags leave out of the files.
    std::string json;
  };

  /// Writes the results wherever it can. Any thread may call it, and only the first call counts.
  Saved save(const Runs& runs, const std::map<std::string, std::string>& context,
             bool run_is_complete);

 private:
  void attempt(const std::function<void()>& write);
  void write_rank_file(const Runs& runs, bool run_is_complete);
  /// In the format that the flag --benchmark_`flag` names.
  [[nodiscard]] std::string formatted(const Runs& runs, const char* flag,
                                      std::ostream* context) const;

  const Options& options_;
  std::optional<format::ResultFile> rank_file_;
  std::optional<format::NamedFile> benchmark_out_;
  std::once_flag saving_;
  Saved saved_;
};

/// Standard output, unless a program is to read that.
std::ostream& stream_for_people(const Options& options);

}  // namespace assay::bench
