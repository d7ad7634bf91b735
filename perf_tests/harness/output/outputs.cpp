#include "harness/output/outputs.hpp"

#include <fmt/format.h>

#include <iostream>

#include "assay/format/draft.hpp"
#include "assay/format/keys.hpp"
#include "assay/testing/launcher.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/output/formats.hpp"

namespace assay::bench {

std::ostream& stream_for_people(const Options& options) {
  return options.benchmark_flag("format").value_or("console") == "console" ? std::cout : std::cerr;
}

Outputs::Outputs(const Options& options) : options_(options) {
  if (options.measures_nothing()) return;
  if (!options.out_dir.empty()) rank_file_.emplace(options.out_dir, suite::host_and_rank());
  const std::string out = options.benchmark_flag("out").value_or("");
  if (out.empty() || options.is_baseline()) return;
  const std::filesystem::path meanwhile =
      out_file_.emplace(out, options.benchmark_flag("out_format").value_or("json") == "json")
          .meanwhile();
  if (meanwhile.empty()) return;
  live_files_.emplace_back([meanwhile](std::string_view text) {
    format::Draft(meanwhile).publish(text);
    return std::filesystem::path(meanwhile);
  });
  // The rows of an earlier run that died stay until this one begins.
  if (std::filesystem::exists(meanwhile) && meanwhile != out_file_->path()) return;
  to_remove_if_refused_ = meanwhile;
  for_each_live_file([](format::LiveFile& file) {
    file.rewrite(as_json({}), {{format::key::format, format::current_format},
                               {format::key::rank, std::to_string(suite::launcher_rank())}});
  });
}

Outputs::~Outputs() {
  std::error_code nothing_to_do;
  if (!snapshot_) std::filesystem::remove(to_remove_if_refused_, nothing_to_do);
}

void Outputs::for_each_live_file(const std::function<void(format::LiveFile&)>& write) {
  live_files_.remove_if([&](format::LiveFile& file) {
    try {
      write(file);
      return false;
    } catch (const std::exception& error) {
      std::cerr << "Warning: rows are not being saved as they finish: " << error.what() << '\n';
      return true;
    }
  });
}

void Outputs::begin(std::function<Snapshot()> snapshot) {
  snapshot_ = std::move(snapshot);
  if (rank_file_)
    live_files_.emplace_back([this](std::string_view text) { return rank_file_->write(text); });
  refresh_if_due();
}

void Outputs::note_running(const std::string& row) {
  const std::lock_guard lock(mutex_);
  running_ = row;
  for_each_live_file([&](format::LiveFile& file) { file.note(row); });
}

void Outputs::add(const Run& run) {
  const std::lock_guard lock(mutex_);
  bool had_room = true;
  for_each_live_file([&](format::LiveFile& file) { had_room &= file.append(as_json_entry(run)); });
  if (!had_room) refresh();
}

void Outputs::refresh_if_due() {
  const std::lock_guard lock(mutex_);
  if (std::chrono::steady_clock::now() >= next_refresh_) refresh();
}

// It is due every ten seconds, and takes at most a fiftieth of the time.
void Outputs::refresh() {
  if (live_files_.empty()) return;
  const auto start = std::chrono::steady_clock::now();
  const Snapshot now = snapshot_();
  const std::string json = as_json(now.runs);
  for_each_live_file([&](format::LiveFile& file) { file.rewrite(json, now.context); });
  const auto cost = std::chrono::steady_clock::now() - start;
  next_refresh_ = start + std::max<std::chrono::nanoseconds>(std::chrono::seconds(10), 50 * cost);
}

std::string Outputs::formatted(const Runs& runs, const char* flag, std::ostream* context) const {
  const std::string kind = options_.benchmark_flag(flag).value_or("json");
  if (kind == "json") return as_json(runs);
  return kind == "csv" ? as_csv(runs, context)
                       : as_table(runs, is_on(options_, "counters_tabular"));
}

void Outputs::attempt(const std::function<void()>& write) {
  try {
    write();
  } catch (const std::exception& error) {
    saved_->notes += fmt::format("{}: {}\n", options_.program, error.what());
    saved_->status = format::exit_usage;
  }
}

void Outputs::tell_where(const std::filesystem::path& file, bool run_is_complete) {
  if (options_.health) return;  // Its verdict is its only line.
  saved_->notes += fmt::format(
      "{} {}\n", run_is_complete ? "Results:" : "Stopped; the finished rows are in", file.string());
}

void Outputs::write_out_file(const Runs& runs, bool run_is_complete) {
  if (run_is_complete || !out_file_->holds_an_earlier_result())
    return out_file_->write(formatted(runs, "out_format", nullptr));
  format::Draft(out_file_->meanwhile()).publish(as_json(runs));
  tell_where(out_file_->meanwhile(), false);
}

Outputs::Saved Outputs::save(bool run_is_complete) {
  const std::lock_guard lock(mutex_);
  if (saved_) return *saved_;
  saved_ = Saved();
  live_files_.clear();
  Snapshot last = snapshot_();
  if (!run_is_complete)
    last.context[format::key::incomplete] = fmt::format("the run was stopped during {}", running_);
  for (const auto& [key, value] : last.context) benchmark::AddCustomContext(key, value);
  const Runs filed =
      is_on(options_, "report_aggregates_only") ? only_aggregates(last.runs) : last.runs;
  if (rank_file_) attempt([&] { tell_where(rank_file_->write(as_json(filed)), run_is_complete); });
  if (out_file_) attempt([&] { write_out_file(filed, run_is_complete); });
  out_file_.reset();  // A signal may end the process next, which would leave the lock's file.
  saved_->json = as_json(last.runs);
  if (options_.benchmark_flag("format") && !options_.is_baseline()) {
    // This comes last, because a pipe may block.
    const Runs shown =
        is_on(options_, "display_aggregates_only") ? only_aggregates(last.runs) : filed;
    attempt([&] { std::cout << formatted(shown, "format", &std::cerr) << std::flush; });
  }
  return *saved_;
}

}  // namespace assay::bench
