#include "harness/output/runs.hpp"

#include <cmath>

#include "assay/format/keys.hpp"

namespace assay::bench {
namespace {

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

/// Google Benchmark averages times and rates apart, and those averages don't belong together.
void take_rate_from_time(Run& run, const Row& row) {
  if (rate_counter(row) == nullptr) return;
  double& rate = run.counters.at(rate_counter(row)).value;
  const double true_rate =
      row.work * static_cast<double>(run.iterations) / run.real_accumulated_time;
  if (const auto share = run.counters.find(format::counter::peak_fraction);
      share != run.counters.end()) {
    share->second.value *= true_rate / rate;
  }
  rate = true_rate;
}

void remove_non_finite(Run& run) {
  // The relative spread of numbers that are all 0 is NaN in Google Benchmark 1.7, and 0 in 1.9.
  if (run.aggregate_name == "cv") {
    if (std::isnan(run.cpu_accumulated_time)) run.cpu_accumulated_time = 0;
    for (auto& [name, counter] : run.counters) {
      if (std::isnan(counter.value)) counter.value = 0;
    }
  }
  std::erase_if(run.counters, [](const auto& named) { return !std::isfinite(named.second.value); });
}

}  // namespace

const char* rate_counter(const Row& row) {
  if (row.traits.unit == format::Unit::iterations) return nullptr;
  return row.traits.unit == format::Unit::bytes ? format::counter::bytes_per_second
                                                : format::counter::items_per_second;
}

void correct(Run& run, const Row& row, const Faults& faults) {
  run.run_name.time_type.clear();
  run.run_name.repetitions.clear();
  if (const auto fault = faults.find(row.name); fault != faults.end()) {
    mark_wrong(run, fault->second);
  } else if (run.aggregate_name == "mean" || run.aggregate_name == "median") {
    take_rate_from_time(run, row);
  }
  remove_non_finite(run);
}

}  // namespace assay::bench
