#include "harness/reporters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "assay/format/keys.hpp"
#include "model/units.hpp"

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

std::string median_rate(const std::vector<Run>& runs) {
  const bool bytes = runs.front().counters.contains(format::counter::bytes_per_second);
  std::vector<double> rates;
  for (const Run& run : runs) {
    if (run.run_type == Run::RT_Iteration || run.aggregate_name == "median") {
      rates.push_back(run.counters.at(bytes ? format::counter::bytes_per_second
                                            : format::counter::items_per_second));
    }
  }
  std::ranges::sort(rates);
  const double median = (rates[(rates.size() - 1) / 2] + rates[rates.size() / 2]) / 2;
  return report::format_rate(median, bytes ? report::Unit::bytes : report::Unit::items);
}

}  // namespace

bool ProgressReporter::ReportContext(const Context& context) {
  name_width_ = context.name_field_width;
  return true;
}

void ProgressReporter::ReportRuns(const std::vector<Run>& runs) {
  if (runs.empty()) return;
  const std::string& row = runs.front().run_name.function_name;
  if (row == last_row_) return;  // Its aggregates, after its repetitions.
  last_row_ = row;
  const auto fault = faults_.find(row);
  GetOutputStream() << fmt::format(
                           "[{:>3}/{}] {:<{}} {}\n", ++done_, rows_, row, name_width_,
                           fault == faults_.end() ? median_rate(runs) : "WRONG: " + fault->second)
                    << std::flush;
}

bool Recorder::ReportContext(const Context& context) {
  next_.SetOutputStream(&GetOutputStream());
  next_.SetErrorStream(&GetErrorStream());
  return next_.ReportContext(context);
}

void Recorder::ReportRuns(const std::vector<Run>& runs) {
  std::vector<Run> marked = runs;
  for (Run& run : marked) {
    const auto fault = faults_.find(run.run_name.function_name);
    if (fault != faults_.end()) mark_wrong(run, fault->second);
  }
  {
    const std::lock_guard lock(mutex_);
    runs_.insert(runs_.end(), marked.begin(), marked.end());
  }
  next_.ReportRuns(marked);
}

std::string Recorder::json() const {
  std::ostringstream text;
  benchmark::JSONReporter writer;
  writer.SetOutputStream(&text);
  writer.ReportContext(Context());
  const std::lock_guard lock(mutex_);
  writer.ReportRuns(runs_);
  writer.Finalize();
  return text.str();
}

}  // namespace assay::bench
