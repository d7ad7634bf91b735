#include "harness/run_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <optional>
#include <sstream>

#include "assay/format/keys.hpp"
#include "commands/end_of_run.hpp"
#include "harness/against/worker.hpp"
#include "harness/benchmark_flags.hpp"
#include "harness/classic_locale.hpp"
#include "harness/measure/rounds.hpp"
#include "harness/measure/runner.hpp"
#include "harness/measure/triad.hpp"
#include "harness/output/outputs.hpp"
#include "harness/output/stop_watcher.hpp"
#include "harness/selection.hpp"
#include "input/read_results.hpp"

namespace assay::bench {
namespace {

/// What the result says of the run so far.
std::map<std::string, std::string> context_of(const Options& options, const Machine& machine,
                                              const GpuWatch& gpu, const Runner& runner) {
  namespace key = format::key;
  std::map<std::string, std::string> context = machine.context;
  context.merge(gpu.context());
  const auto add_if_any = [&](const char* name, const std::string& value) {
    if (!value.empty()) context[name] = value;
  };
  const auto whole = [](double number) { return number > 0 ? fmt::format("{:.0f}", number) : ""; };
  add_if_any(key::peak_bytes_per_second, whole(machine.peak_bytes_per_second));
  add_if_any(key::cache_bytes, whole(machine.cache_bytes));
  add_if_any(key::filter, options.benchmark_flag("filter").value_or(""));
  add_if_any(key::quick, options.quick ? "true" : "");
  add_if_any(key::warnings, fmt::format("{}", fmt::join(machine.warnings, "\n")));
  context[key::spoiled_share] = fmt::format("{:.3f}", runner.spoiled_share());
  return context;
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

int run_rows(const Options& options, Machine machine, Rows all_rows, Deadline* deadline,
             const Channel* parent) {
  std::optional<ClassicLocale> while_reading_flags(std::in_place);
  Pace pace = pace_of(options);
  if (!machine.is_host) pace.spare_share /= 2;  // Few of a GPU's rows are noisy.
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

  Outputs outputs(options);
  if (!options.health) measure_triad(machine, rows);
  std::ranges::copy(size_warnings(rows, options, machine), std::back_inserter(machine.warnings));
  for (const std::string& warning : machine.warnings) {
    if (!options.health && !options.is_baseline()) std::cerr << "Warning: " << warning << '\n';
  }
  GpuWatch gpu(machine, parent != nullptr ? 2 : 1);
  Runner runner(rows, machine, pace, gpu);
  const StopWatcher watcher([&] {
    std::cerr
        << outputs.save(runner.runs(), context_of(options, machine, gpu, runner), false).notes;
  });

  int status = format::exit_ok;
  std::optional<std::string> pair;
  Runs foreign;
  try {
    if (parent != nullptr) {
      pair = serve(runner, *parent);
      if (!pair) status = format::exit_slower;
    } else {
      std::ostream silent(nullptr);
      const bool shows_table = options.benchmark_flag("format") == "console";
      measure_in_rounds({&runner}, pace,
                        options.health || shows_table ? silent : stream_for_people(options));
      foreign = run_foreign_benchmarks();
    }
  } catch (const std::exception& error) {
    std::cerr << options.program << ": " << error.what() << '\n';
    status = format::exit_usage;
  }
  runner.release();
  gpu.count_memory_errors();

  Runs runs = runner.runs();
  runs.insert(runs.end(), foreign.begin(), foreign.end());
  std::map<std::string, std::string> context = context_of(options, machine, gpu, runner);
  if (pair) context[format::key::pair] = *pair;
  const Outputs::Saved saved = outputs.save(runs, context, status == format::exit_ok);
  if (pair) {
    parent->send(saved.json);
    std::ignore = parent->receive();  // The verdict is printed by then.
  }
  if (status == format::exit_ok)
    status = pair ? saved.status : print_verdict(options, saved, deadline);
  std::cerr << saved.notes;  // After the long table, where they will be seen.
  return runner.found_a_fault() ? format::exit_wrong : status;
}

}  // namespace assay::bench
