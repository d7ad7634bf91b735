#include "harness/run_rows.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <optional>

#include "assay/format/keys.hpp"
#include "commands/commands.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/classic_locale.hpp"
#include "harness/gpu/gpu_watch.hpp"
#include "harness/health/health_check.hpp"
#include "harness/output/outputs.hpp"
#include "harness/output/stop_watcher.hpp"
#include "harness/runner.hpp"
#include "harness/selection.hpp"
#include "harness/triad.hpp"
#include "input/read_results.hpp"

namespace assay::bench {
namespace {

void add_context(const Options& options, const Machine& machine) {
  namespace key = format::key;
  for (const auto& [name, value] : machine.context) benchmark::AddCustomContext(name, value);
  const auto add_if_any = [](const char* name, const std::string& value) {
    if (!value.empty()) benchmark::AddCustomContext(name, value);
  };
  const auto whole = [](double number) { return number > 0 ? fmt::format("{:.0f}", number) : ""; };
  add_if_any(key::peak_bytes_per_second, whole(machine.peak_bytes_per_second));
  add_if_any(key::cache_bytes, whole(machine.cache_bytes));
  add_if_any(key::filter, options.benchmark_flag("filter").value_or(""));
  add_if_any(key::warnings, fmt::format("{}", fmt::join(machine.warnings, "\n")));
}

/// Returns false, after saying why, if the run could not go on to its last row.
bool measure_all(const Options& options, const Rows& rows, Runner& runner, Outputs& outputs) {
  constexpr int repetitions_of_a_long_row = 3;
  const bool may_repeat_less = !options.quick && !options.benchmark_flag("repetitions");
  for (const Row& row : rows) {
    auto* const registered = benchmark::RegisterBenchmark(
        row.name.c_str(),  // NOLINT(readability-redundant-string-cstr): 1.7
        [&](benchmark::State& state) { runner.measure(row, state); });
    registered->UseManualTime();
    if (row.takes_long && may_repeat_less) registered->Repetitions(repetitions_of_a_long_row);
  }
  try {
    benchmark::RunSpecifiedBenchmarks(outputs.display_reporter(), outputs.file_reporter(), "all");
    return true;
  } catch (const std::exception& error) {
    std::cerr << options.program << ": " << error.what() << '\n';
    return false;
  }
}

int print_verdict(const Outputs& outputs, const std::optional<HealthCheck>& health) {
  std::ostream& out = outputs.stream_for_people();
  const report::Results results = report::parse_results(outputs.json(), "this run");
  const int status = health ? health->judge(results, out) : report::show(results, out << '\n');
  out.flush();
  return status;
}

}  // namespace

int run_rows(const Options& options, Machine machine, Rows all_rows) {
  std::optional<ClassicLocale> while_reading_flags(std::in_place);
  initialize_benchmark(options, machine.repetitions);
  Rows rows = select_rows(std::move(all_rows), options, machine);
  if (is_on(options, "list_tests")) {
    // A prolog would take the status of a mere list for a healthy node's.
    if (options.health) throw UsageError("--assay_health excludes --benchmark_list_tests");
    for (const Row& row : rows) std::cout << row.name << '\n';
    return format::exit_ok;
  }
  std::optional<HealthCheck> health;
  if (options.health) health.emplace(options, machine, rows);
  while_reading_flags.reset();
  GpuWatch gpu(machine);
  Runner runner(machine, gpu);
  Outputs outputs(options, rows, runner.faults());

  if (!health) measure_triad(machine, rows);
  std::ranges::copy(size_warnings(rows, options, machine), std::back_inserter(machine.warnings));
  for (const std::string& warning : machine.warnings) {
    if (!health) std::cerr << "Warning: " << warning << '\n';
  }
  add_context(options, machine);

  const StopWatcher watcher([&] { std::cerr << outputs.save(gpu.context(), false).notes; });
  const bool is_complete = measure_all(options, rows, runner, outputs);
  gpu.count_memory_errors();
  const Outputs::Saved saved = outputs.save(gpu.context(), is_complete);
  const int verdict = is_complete ? print_verdict(outputs, health) : format::exit_usage;
  std::cerr << saved.notes;  // After the long table, where they will be seen.
  return runner.faults().empty() ? format::graver(verdict, saved.status) : format::exit_wrong;
}

}  // namespace assay::bench
