#include "harness/run_rows.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "assay/format/keys.hpp"
#include "commands/commands.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/outputs.hpp"
#include "harness/runner.hpp"
#include "harness/selection.hpp"
#include "harness/stop_watcher.hpp"
#include "input/read_results.hpp"

namespace assay::bench {
namespace {

void add_context(const Machine& machine) {
  for (const auto& [key, value] : machine.context) benchmark::AddCustomContext(key, value);
  if (machine.peak_bytes_per_second > 0) {
    benchmark::AddCustomContext(format::key::peak_bytes_per_second,
                                fmt::format("{:.0f}", machine.peak_bytes_per_second));
  }
  if (!machine.warnings.empty()) {
    benchmark::AddCustomContext(format::key::warnings,
                                fmt::format("{}", fmt::join(machine.warnings, "\n")));
  }
}

}  // namespace

int run_rows(const Options& options, Machine machine, Rows all_rows) {
  initialize_benchmark(options, machine.repetitions);
  const Rows rows = select_rows(std::move(all_rows), options, machine);
  if (lists_only(options)) {
    for (const Row& row : rows) std::cout << row.name << '\n';
    return format::exit_ok;
  }
  Runner runner(machine);
  Outputs outputs(options, rows.size(), runner.faults());

  std::ranges::copy(size_warnings(rows, options, machine), std::back_inserter(machine.warnings));
  for (const std::string& warning : machine.warnings) std::cerr << "Warning: " << warning << '\n';
  add_context(machine);

  for (const Row& row : rows) {
    benchmark::RegisterBenchmark(
        row.name.c_str(),  // NOLINT(readability-redundant-string-cstr): 1.7
        [&](benchmark::State& state) { runner.measure(row, state); });
  }
  const StopWatcher watcher([&] { outputs.save(false); });
  benchmark::RunSpecifiedBenchmarks(outputs.display_reporter(), outputs.file_reporter(), "all");

  std::ostream& out = outputs.stream_for_people();
  out << '\n';
  const int status = report::show(report::parse_results(outputs.json(), "this run"), out);
  out.flush();
  outputs.save(true);
  return format::graver(status, runner.faults().empty() ? format::exit_ok : format::exit_wrong);
}

}  // namespace assay::bench
