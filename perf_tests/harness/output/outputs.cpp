#include "harness/output/outputs.hpp"

#include <fmt/format.h>

#include <iostream>

#include "assay/format/keys.hpp"
#include "assay/testing/launcher.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/output/formats.hpp"

namespace assay::bench {

std::ostream& stream_for_people(const Options& options) {
  return options.benchmark_flag("format").value_or("console") == "console" ? std::cout : std::cerr;
}

Outputs::Outputs(const Options& options) : options_(options) {
  if (!options.out_dir.empty()) rank_file_.emplace(options.out_dir, suite::host_and_rank());
  const std::string out = options.benchmark_flag("out").value_or("");
  if (!out.empty() && !options.is_baseline()) benchmark_out_.emplace(out);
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
    saved_.notes += fmt::format("{}: {}\n", options_.program, error.what());
    saved_.status = format::exit_usage;
  }
}

void Outputs::write_rank_file(const Runs& runs, bool run_is_complete) {
  const std::string path = rank_file_->write(as_json(runs));
  if (options_.health) return;  // Its verdict is its only line.
  saved_.notes +=
      (run_is_complete ? "Results: " : "Stopped; the finished rows are in ") + path + '\n';
}

Outputs::Saved Outputs::save(const Runs& runs, const std::map<std::string, std::string>& context,
                             bool run_is_complete) {
  std::call_once(saving_, [&] {
    for (const auto& [key, value] : context) benchmark::AddCustomContext(key, value);
    if (!run_is_complete) benchmark::AddCustomContext(format::key::incomplete, "true");
    const Runs filed = is_on(options_, "report_aggregates_only") ? only_aggregates(runs) : runs;
    if (rank_file_) attempt([&] { write_rank_file(filed, run_is_complete); });
    if (benchmark_out_)
      attempt([&] { benchmark_out_->write(formatted(filed, "out_format", nullptr)); });
    saved_.json = as_json(runs);
    if (!options_.benchmark_flag("format") || options_.is_baseline()) return;
    // This comes last, because a pipe may block.
    const Runs shown = is_on(options_, "display_aggregates_only") ? only_aggregates(runs) : filed;
    attempt([&] { std::cout << formatted(shown, "format", &std::cerr) << std::flush; });
  });
  return saved_;
}

}  // namespace assay::bench
