#include "harness/suite.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <mutex>

#include "harness/benchmark_flags.hpp"
#include "harness/host.hpp"
#include "harness/reporters.hpp"
#include "harness/result_file.hpp"
#include "harness/runner.hpp"
#include "harness/selection.hpp"
#include "harness/stop_watcher.hpp"
#include "report/exit_status.hpp"
#include "report/results.hpp"
#include "report/show.hpp"

namespace assay::perf {
namespace {

void add_context(const Machine& machine) {
  benchmark::AddCustomContext("assay_format", "1");
  benchmark::AddCustomContext("assay_version", ASSAY_VERSION);
  benchmark::AddCustomContext("rank", std::to_string(launcher_rank()));
  for (const auto& [key, value] : machine.context) benchmark::AddCustomContext(key, value);
  if (machine.peak_bytes_per_second > 0) {
    benchmark::AddCustomContext("peak_bytes_per_second",
                                fmt::format("{:.0f}", machine.peak_bytes_per_second));
  }
  if (!machine.warnings.empty()) {
    benchmark::AddCustomContext("assay_warnings",
                                fmt::format("{}", fmt::join(machine.warnings, "\n")));
  }
}

/// The flag is read as Google Benchmark reads it: on, unless it says otherwise.
bool lists_only(const Options& options) {
  if (std::ranges::count(options.benchmark_arguments, "--benchmark_list_tests") > 0) return true;
  std::string value = options.benchmark_flag("list_tests").value_or("no");
  for (char& letter : value) letter = static_cast<char>(std::tolower(letter));
  return std::ranges::count(std::array{"0", "f", "n", "false", "no", "off"}, value) == 0;
}

/// Google Benchmark would exit with 1, which means a wrong result.
void require_writable(const std::string& file) {
  if (!file.empty() && !std::ofstream(file, std::ios::app)) {
    throw UsageError(
        fmt::format("cannot write --benchmark_out={}: {}", file, std::strerror(errno)));
  }
}

}  // namespace

int run_suite(const Options& options, Machine machine, Rows all_rows) {
  initialize_benchmark(options, machine.repetitions);
  const Rows rows = select_rows(std::move(all_rows), options, machine);
  if (lists_only(options)) {
    for (const Row& row : rows) std::cout << row.name << '\n';
    return report::exit_ok;
  }
  std::optional<ResultFile> result_file;
  if (!options.out_dir.empty()) {
    result_file.emplace(options.out_dir, fmt::format("{}-{}", host_name(), launcher_rank()));
  }
  const std::string out = options.benchmark_flag("out").value_or("");
  require_writable(out);

  std::ranges::copy(size_warnings(rows, options, machine), std::back_inserter(machine.warnings));
  for (const std::string& warning : machine.warnings) std::cerr << "Warning: " << warning << '\n';
  add_context(machine);

  Runner runner(machine);
  for (const Row& row : rows) {
    benchmark::RegisterBenchmark(
        row.name.c_str(),  // NOLINT(readability-redundant-string-cstr): 1.7
        [&](benchmark::State& state) { runner.measure(row, state); });
  }
  const auto format = options.benchmark_flag("format");
  std::ostream& for_people = format.value_or("console") == "console" ? std::cout : std::cerr;
  ProgressReporter progress(rows.size(), runner.faults());
  Recorder display(format ? *benchmark::CreateDefaultDisplayReporter() : progress, runner.faults());
  benchmark::JSONReporter json;
  Recorder json_out(json, runner.faults());
  const bool writes_json =
      !out.empty() && options.benchmark_flag("out_format").value_or("json") == "json";

  std::once_flag saved;
  const auto save = [&](bool complete) {
    std::call_once(saved, [&] {
      if (!complete) benchmark::AddCustomContext("assay_incomplete", "true");
      if (result_file) {
        const auto path = result_file->write(display.json());
        std::cerr << (complete ? "Results: " : "Stopped; the finished rows are in ")
                  << path.string() << '\n';
      }
      if (writes_json && !complete && std::filesystem::is_regular_file(out)) {
        // Google Benchmark is half-way through that file, and goes on writing to the removed one.
        std::filesystem::remove(out);
        std::ofstream(out) << json_out.json();
      }
    });
  };
  const StopWatcher watcher([&] { save(false); });
  benchmark::RunSpecifiedBenchmarks(&display, writes_json ? &json_out : nullptr, "all");

  for_people << '\n';
  const int status = report::show(report::parse_results(display.json(), "this run"), for_people);
  for_people.flush();
  save(true);
  return report::graver(status, runner.faults().empty() ? report::exit_ok : report::exit_wrong);
}

}  // namespace assay::perf
