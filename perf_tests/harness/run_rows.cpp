#include "harness/run_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <mutex>
#include <optional>
#include <sstream>

#include "assay/format/keys.hpp"
#include "commands/commands.hpp"
#include "commands/end_of_run.hpp"
#include "harness/against/worker.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/classic_locale.hpp"
#include "harness/measure/rounds.hpp"
#include "harness/measure/runner.hpp"
#include "harness/measure/triad.hpp"
#include "harness/output/formats.hpp"
#include "harness/output/stop_watcher.hpp"
#include "harness/selection.hpp"
#include "harness/soak/soak.hpp"
#include "input/read_results.hpp"
#include "present/units.hpp"

namespace assay::bench {
namespace {

/// What the result says of the machine and the flags.
std::map<std::string, std::string> context_of(const Options& options, const Machine& machine) {
  namespace key = format::key;
  std::map<std::string, std::string> context = machine.context;
  const auto add_if_any = [&](const char* name, const std::string& value) {
    if (!value.empty()) context[name] = value;
  };
  const auto whole = [](double number) { return number > 0 ? fmt::format("{:.0f}", number) : ""; };
  add_if_any(key::peak_bytes_per_second, whole(machine.peak_bytes_per_second));
  add_if_any(key::cache_bytes, whole(machine.cache_bytes));
  add_if_any(key::filter, options.benchmark_flag("filter").value_or(""));
  add_if_any(key::quick, options.quick ? "true" : "");
  add_if_any(key::warnings, fmt::format("{}", fmt::join(machine.warnings, "\n")));
  return context;
}

/// The contract is tried on a result in which every row has taken a second.
int dry_run(const Options& options, const Machine& machine, const Rows& rows) {
  for (const auto& [key, value] : context_of(options, machine))
    benchmark::AddCustomContext(key, value);
  Runs runs;
  for (const Row& row : rows)
    runs.push_back(
        runs_of(row, {{.runs = 1, .seconds = 1}}, machine.peak_bytes_per_second).front());
  report::require_a_contract_that_applies(report::parse_results(as_json(runs), "this run"),
                                          options.settings, options.baseline);
  std::cout << fmt::format("Ready to run {} on {}.\n", report::count_of(rows.size(), "row"),
                           machine.context.at(format::key::device));
  return format::exit_ok;
}

int print_verdict(const Options& options, const Outputs::Saved& saved, Deadline* deadline) {
  const report::Results results = report::parse_results(saved.json, "this run");
  std::ostringstream text;
  const int verdict = options.health ? report::print_health(results, options.floors, text)
                                     : report::print_verdict(results, text << '\n');
  const int status = format::graver(verdict, saved.status);
  const auto print = [&] { stream_for_people(options) << text.str() << std::flush; };
  deadline != nullptr ? deadline->settle(status, print) : print();
  return status;
}

}  // namespace

int run_rows(const Options& options, Outputs& outputs, Machine machine, Rows all_rows,
             Deadline* deadline, const Channel* parent) {
  std::optional<ClassicLocale> while_reading_flags(std::in_place);
  const Pace pace = pace_of(options);
  initialize_benchmark(options);
  Rows rows = select_rows(std::move(all_rows), options, machine);
  if (is_on(options, "list_tests")) {
    // A prolog would take the status of a mere list for a healthy node's.
    if (options.health) throw UsageError("--assay_health excludes --benchmark_list_tests");
    for (const Row& row : rows) std::cout << row.name << '\n';
    return format::exit_ok;
  }
  if (parent != nullptr) refuse_foreign_benchmarks();
  while_reading_flags.reset();

  if (options.dry_run) return dry_run(options, machine, rows);

  if (!options.health && !options.soak_seconds) measure_triad(machine, rows);
  std::ranges::copy(size_warnings(rows, options, machine), std::back_inserter(machine.warnings));
  for (const std::string& warning : machine.warnings) {
    if (!options.health && !options.is_baseline()) std::cerr << "Warning: " << warning << '\n';
  }
  // Two programs in turns have the same neighbours on their cores, which slow a row alike in both.
  if (parent != nullptr) machine.probe_cores = {};
  GpuWatch gpu(machine, parent != nullptr ? 2 : 1);
  Runner runner(rows, machine, pace, gpu, outputs);
  Soak soak(rows, machine, gpu, outputs, options.soak_seconds.value_or(0));
  const Measurements& measured = options.soak_seconds ? static_cast<Measurements&>(soak) : runner;
  Snapshot besides{{}, context_of(options, machine)};
  std::mutex besides_mutex;
  outputs.begin([&] {
    Snapshot now{measured.runs(), measured.context()};
    now.context.merge(gpu.context());
    const std::lock_guard lock(besides_mutex);
    now.runs.insert(now.runs.end(), besides.runs.begin(), besides.runs.end());
    now.context.insert(besides.context.begin(), besides.context.end());
    return now;
  });
  const StopWatcher watcher([&] { std::cerr << outputs.save(false).notes; });

  int status = format::exit_ok;
  std::optional<std::string> pair;
  try {
    std::ostream silent(nullptr);
    const bool shows_table = options.benchmark_flag("format") == "console";
    std::ostream& progress = options.health || shows_table ? silent : stream_for_people(options);
    if (parent != nullptr) {
      pair = serve(runner, *parent);
      const std::lock_guard lock(besides_mutex);
      if (pair) besides.context[format::key::pair] = *pair;
      if (!pair) status = format::exit_slower;
    } else if (options.soak_seconds) {
      soak.run(progress);
    } else {
      measure_in_rounds({&runner}, pace, progress);
      outputs.note_running("a plain case of Google Benchmark");
      Runs foreign = run_foreign_benchmarks();
      const std::lock_guard lock(besides_mutex);
      besides.runs = std::move(foreign);
    }
  } catch (const std::exception& error) {
    std::cerr << options.program << ": " << error.what() << '\n';
    status = format::exit_usage;
  }
  runner.release();
  gpu.count_memory_errors();

  const Outputs::Saved saved = outputs.save(status == format::exit_ok);
  if (pair) {
    parent->send(saved.json);
    std::ignore = parent->receive();  // The verdict is printed by then.
  }
  if (status == format::exit_ok)
    status = pair ? saved.status : print_verdict(options, saved, deadline);
  std::cerr << saved.notes;  // After the long table, where they will be seen.
  return measured.found_a_fault() ? format::exit_wrong : status;
}

}  // namespace assay::bench
