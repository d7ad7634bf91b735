#include "harness/output/reporters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <string_view>

#include "model/statistics.hpp"
#include "model/units.hpp"

namespace assay::bench {
namespace {

std::string median_rate(const Runs& runs, const Rows& rows) {
  const auto row = std::ranges::find(rows, runs.front().run_name.function_name, &Row::name);
  if (row == rows.end()) return "done";  // The program has registered this benchmark by itself.
  std::vector<double> rates;
  for (const Run& run : runs) {
    if (run.run_type == Run::RT_Iteration || run.aggregate_name == "median") {
      rates.push_back(row->work * static_cast<double>(run.iterations) / run.real_accumulated_time);
    }
  }
  return report::format_rate(report::median(std::move(rates)), row->traits.unit);
}

}  // namespace

bool ProgressReporter::ReportContext(const Context& context) {
  name_width_ = context.name_field_width;
  return true;
}

void ProgressReporter::ReportRuns(const Runs& runs) {
  if (runs.empty()) return;
  const std::string& row = runs.front().run_name.function_name;
  if (row == last_row_) return;  // Its aggregates, after its repetitions.
  last_row_ = row;
  const auto fault = faults_.find(row);
  GetOutputStream() << fmt::format("[{:>3}/{}] {:<{}} {}\n", ++done_, rows_.size(), row,
                                   name_width_,
                                   fault == faults_.end() ? median_rate(runs, rows_)
                                                          : "WRONG: " + fault->second)
                    << std::flush;
}

bool Recorder::ReportContext(const Context& context) {
  Context narrower = context;
  narrower.name_field_width -= std::string_view("/manual_time").size();
  return next_ == nullptr || next_->ReportContext(narrower);
}

void Recorder::ReportRuns(const Runs& runs) {
  Runs corrected = runs;
  for (Run& run : corrected) {
    // Rows that the program has registered with Google Benchmark by itself stay as they are.
    const auto row = std::ranges::find(rows_, run.run_name.function_name, &Row::name);
    if (row != rows_.end()) correct(run, *row, faults_);
  }
  {
    const std::lock_guard lock(mutex_);
    runs_.insert(runs_.end(), corrected.begin(), corrected.end());
  }
  if (next_ != nullptr) next_->ReportRuns(corrected);
}

Runs Recorder::runs() const {
  const std::lock_guard lock(mutex_);
  return runs_;
}

}  // namespace assay::bench
