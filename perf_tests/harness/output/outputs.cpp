#include "harness/output/outputs.hpp"

#include <fmt/format.h>

#include <exception>
#include <iostream>
#include <sstream>

#include "assay/format/keys.hpp"
#include "assay/testing/launcher.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/output/formats.hpp"

namespace assay::bench {

Outputs::Outputs(const Options& options, const Rows& rows, const Faults& faults)
    : options_(options),
      display_format_(options.benchmark_flag("format")),
      progress_(rows, faults),
      displayed_(rows, faults, live_display()),
      filed_(rows, faults) {
  progress_.SetOutputStream(&stream_for_people());
  if (!options.out_dir.empty()) rank_file_.emplace(options.out_dir, suite::host_and_rank());
  const std::string out = options.benchmark_flag("out").value_or("");
  if (!out.empty()) benchmark_out_.emplace(out);
}

benchmark::BenchmarkReporter* Outputs::live_display() {
  if (display_format_ == "console") return benchmark::CreateDefaultDisplayReporter();
  return options_.health ? nullptr : &progress_;
}

std::ostream& Outputs::stream_for_people() const {
  return display_format_.value_or("console") == "console" ? std::cout : std::cerr;
}

std::string Outputs::json() const { return as_json(filed_.runs()); }

std::string Outputs::text_for_benchmark_out() const {
  const std::string out_format = options_.benchmark_flag("out_format").value_or("json");
  if (out_format == "json") return json();
  if (out_format == "console") return as_table(filed_.runs(), is_on(options_, "counters_tabular"));
  std::ostringstream context;
  const std::string table = as_csv(filed_.runs(), context);
  return context.str() + table;
}

void Outputs::print_for_programs() const {
  if (display_format_ == "json") std::cout << as_json(displayed_.runs()) << std::flush;
  if (display_format_ == "csv") std::cout << as_csv(displayed_.runs(), std::cerr) << std::flush;
}

void Outputs::attempt(const std::function<void()>& write) {
  try {
    write();
  } catch (const std::exception& error) {
    saved_.notes += fmt::format("{}: {}\n", options_.program, error.what());
    saved_.status = format::exit_usage;
  }
}

void Outputs::write_rank_file(bool run_is_complete) {
  const std::string path = rank_file_->write(json());
  if (options_.health) return;  // Its verdict is its only line.
  saved_.notes +=
      (run_is_complete ? "Results: " : "Stopped; the finished rows are in ") + path + '\n';
}

Outputs::Saved Outputs::save(const std::map<std::string, std::string>& context,
                             bool run_is_complete) {
  std::call_once(saving_, [&] {
    for (const auto& [key, value] : context) benchmark::AddCustomContext(key, value);
    if (!run_is_complete) benchmark::AddCustomContext(format::key::incomplete, "true");
    if (rank_file_) attempt([&] { write_rank_file(run_is_complete); });
    if (benchmark_out_) attempt([&] { benchmark_out_->write(text_for_benchmark_out()); });
    attempt([&] { print_for_programs(); });  // Last, because a pipe may block.
  });
  return saved_;
}

}  // namespace assay::bench
