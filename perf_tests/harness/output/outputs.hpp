#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "assay/format/live_file.hpp"
#include "assay/format/result_file.hpp"
#include "harness/options.hpp"
#include "harness/output/out_file.hpp"
#include "harness/output/runs.hpp"

namespace assay::bench {

/// All that a result holds so far.
struct Snapshot {
  Runs runs;
  std::map<std::string, std::string> context;
};

/// Where the results of a run go: the display, --benchmark_out and --assay_out_dir. The two files
/// are kept up to date while it runs, and all are written whole when it ends or is stopped.
class Outputs {
 public:
  /// It comes before Kokkos starts, so that an earlier result never stands for a run that dies
  /// there. Throws a UsageError for a file that could not be written, or that another run has.
  explicit Outputs(const Options& options);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  /// A run that was refused before it began leaves nothing.
  ~Outputs();

  /// `snapshot` may be called on any thread, until the results have been saved.
  void begin(std::function<Snapshot()> snapshot);

  void note_running(const std::string& row);
  /// Adds the first record of a row, or the one that says that it is wrong.
  void add(const Run& run);
  /// Brings all records up to date, unless that has been done lately.
  void refresh_if_due();

  struct Saved {
    int status = format::exit_ok;
    /// Lines for standard error: where the results are, and what could not be written.
    std::string notes;
    /// The result with every repetition, whatever the flags leave out of the files.
    std::string json;
  };

  /// Writes the results wherever it can. Any thread may call it, and only the first call counts.
  Saved save(bool run_is_complete);

 private:
  /// A file for which `write` fails is told of once, and left as it is until the end.
  void for_each_live_file(const std::function<void(format::LiveFile&)>& write);
  void refresh();
  void attempt(const std::function<void()>& write);
  void tell_where(const std::filesystem::path& file, bool run_is_complete);
  void write_out_file(const Runs& runs, bool run_is_complete);
  /// In the format that the flag --benchmark_`flag` names.
  [[nodiscard]] std::string formatted(const Runs& runs, const char* flag,
                                      std::ostream* context) const;

  const Options& options_;
  std::optional<format::ResultFile> rank_file_;
  std::optional<OutFile> out_file_;
  std::filesystem::path to_remove_if_refused_;
  std::list<format::LiveFile> live_files_;
  std::function<Snapshot()> snapshot_;
  std::string running_ = "the start";
  std::chrono::steady_clock::time_point next_refresh_;
  std::mutex mutex_;
  std::optional<Saved> saved_;
};

/// Standard output, unless a program is to read that.
std::ostream& stream_for_people(const Options& options);

}  // namespace assay::bench
