#include "harness/output/runs.hpp"

#include <cmath>
#include <sstream>

#include "assay/format/exit_status.hpp"
#include "assay/format/keys.hpp"
#include "statistics/summaries.hpp"

namespace assay::bench {
namespace {

namespace counter = format::counter;
using Statistic = double (*)(const std::vector<double>&);

template <class R>
void mark_wrong(R& run, const std::string& fault) {
  if constexpr (is_benchmark_1_7<R>) {
    run.error_occurred = true;
    run.error_message = fault;
  } else {
    run.skipped = decltype(run.skipped)::SkippedWithError;
    run.skip_message = fault;
  }
}

Run blank_run(const Row& row, std::size_t repetitions) {
  Run run;
  run.run_name.function_name = row.name;
  run.report_label = format::to_label(row.traits);
  run.family_index = run.per_family_instance_index = run.repetition_index = 0;
  run.repetitions = static_cast<std::int64_t>(repetitions);
  run.time_unit = benchmark::GetDefaultTimeUnit();
  return run;
}

void set_rate(Run& run, const Row& row, double peak) {
  const format::Unit unit = row.traits.unit;
  if (unit == format::Unit::iterations) return;
  const double rate = row.work * static_cast<double>(run.iterations) / run.real_accumulated_time;
  run.counters[unit == format::Unit::bytes ? counter::bytes_per_second
                                           : counter::items_per_second] = rate;
  if (unit == format::Unit::bytes && row.traits.has_peak && peak > 0)
    run.counters[counter::peak_fraction] = rate / peak;
}

/// As in Google Benchmark, its iterations are the repetitions.
Run aggregate(const Row& row, const Runs& repetitions, const char* name, Statistic statistic) {
  const auto over_all = [&](const auto& figure_of) {
    std::vector<double> figures;
    for (const Run& run : repetitions) figures.push_back(figure_of(run));
    return statistic(figures);
  };
  Run run = blank_run(row, repetitions.size());
  run.run_type = Run::RT_Aggregate;
  run.aggregate_name = name;
  run.aggregate_unit = run.aggregate_name == "cv" ? benchmark::kPercentage : benchmark::kTime;
  run.iterations = run.repetitions;
  const double count = run.aggregate_name == "cv" ? 1 : static_cast<double>(run.iterations);
  for (const auto time : {&Run::real_accumulated_time, &Run::cpu_accumulated_time}) {
    run.*time = count * over_all([&](const Run& one) {
                  return one.*time / static_cast<double>(one.iterations);
                });
  }
  for (const auto& named : repetitions.front().counters) {
    run.counters[named.first] = over_all([&](const Run& one) {
      return one.counters.contains(named.first) ? one.counters.at(named.first).value : NAN;
    });
  }
  return run;
}

double relative_deviation(const std::vector<double>& values) {
  const double mean = report::mean(values);
  return mean == 0 ? 0 : report::standard_deviation(values) / mean;
}

class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const Runs& more) override { runs.insert(runs.end(), more.begin(), more.end()); }

  Runs runs;
};

Runs without_non_finite(Runs runs) {
  for (Run& run : runs)
    std::erase_if(run.counters,
                  [](const auto& named) { return !std::isfinite(named.second.value); });
  return runs;
}

}  // namespace

Runs runs_of(const Row& row, const std::vector<Timing>& repetitions, double peak_bytes_per_second) {
  Runs runs;
  for (const Timing& timing : repetitions) {
    Run& run = runs.emplace_back(blank_run(row, repetitions.size()));
    run.repetition_index = std::ssize(runs) - 1;
    run.iterations = timing.runs;
    run.real_accumulated_time = timing.seconds;
    run.cpu_accumulated_time = timing.cpu_seconds;
    set_rate(run, row, peak_bytes_per_second);
    run.counters[counter::interference] = timing.interference;
    if (timing.handoff_ns > 0) run.counters[counter::handoff_ns] = timing.handoff_ns;
    for (const auto& [name, value] : timing.counters) run.counters[name] = value;
  }
  if (runs.size() > 1) {
    const Statistic median = [](const std::vector<double>& values) {
      return report::median(values);
    };
    Runs aggregates{aggregate(row, runs, "mean", report::mean),
                    aggregate(row, runs, "median", median),
                    aggregate(row, runs, "stddev", report::standard_deviation),
                    aggregate(row, runs, "cv", relative_deviation)};
    set_rate(aggregates[0], row, peak_bytes_per_second);
    set_rate(aggregates[1], row, peak_bytes_per_second);
    runs.insert(runs.end(), aggregates.begin(), aggregates.end());
  }
  return without_non_finite(std::move(runs));
}

Run wrong_run(const Row& row, const std::string& fault) {
  Run run = blank_run(row, 1);
  mark_wrong(run, fault);
  return run;
}

Runs run_foreign_benchmarks() {
  Collector collector;
  std::ostringstream complaint_that_there_are_none;
  collector.SetErrorStream(&complaint_that_there_are_none);
  benchmark::RunSpecifiedBenchmarks(&collector);
  return without_non_finite(std::move(collector.runs));
}

void refuse_foreign_benchmarks() {
  struct Refuser : Collector {
    bool ReportContext(const Context& /*context*/) override {
      throw format::UsageError(
          "--assay_against can time only Assay's rows in turns; leave out the program's plain "
          "Google Benchmark cases with --benchmark_filter");
    }
  } refuser;
  std::ostringstream complaint_that_there_are_none;
  refuser.SetErrorStream(&complaint_that_there_are_none);
  benchmark::RunSpecifiedBenchmarks(&refuser);
}

Runs only_aggregates(Runs runs) {
  std::erase_if(runs, [](const Run& run) {
    return run.run_type == Run::RT_Iteration && run.repetitions > 1;
  });
  return runs;
}

}  // namespace assay::bench
