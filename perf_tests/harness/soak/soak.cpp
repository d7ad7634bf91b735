#include "harness/soak/soak.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "assay/format/keys.hpp"
#include "harness/measure/interference.hpp"
#include "harness/measure/runner.hpp"
#include "harness/soak/sensors.hpp"
#include "judge/thresholds.hpp"
#include "present/units.hpp"

namespace assay::bench {
namespace {

constexpr std::size_t usual_stretches = 192;
constexpr double most_seconds_between_lines = 60;

}  // namespace

double Soak::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::map<std::string, double> Soak::sensors() const {
  std::map<std::string, double> readings = gpu_.readings();
  if (!readings.empty()) return readings;
  const auto bus_id = machine_.context.find(format::key::device_id);
  return read_sensors(bus_id != machine_.context.end() ? bus_id->second : "");
}

void Soak::release() {
  ready_row_.reset();
  trial_ = {};
  cache_ = {};
}

void Soak::note_fault(std::size_t row, const std::string& fault,
                      const std::map<std::string, double>& counters, std::ostream& progress) {
  Log& log = logs_[row];
  const std::string text = fmt::format("at {:.3f} s ({:%FT%TZ}), in pass {}, {}", elapsed(),
                                       fmt::gmtime(std::time(nullptr)), log.passes, fault);
  {
    const std::lock_guard lock(mutex_);
    log.faults.add(text, counters);
  }
  if (log.faults.count() > FaultLog::most_in_full) return;
  outputs_.add(runs_of_row(row).back());
  progress << fmt::format("WRONG: {} {}\n", rows_[row].name, text) << std::flush;
}

bool Soak::take_pass(std::size_t row, Timing& stretch, std::ostream& progress) {
  const auto step = [&](const std::function<void()>& action) {
    if (action) action();
    machine_.fence();
  };
  // The first pass on new arrays is checked like any other, but is not timed.
  const bool is_warm = ready_row_ == row;
  if (!is_warm) {
    if (ready_row_) step(trial_.reset);  // The next row may start from the same arrays.
    trial_ = {};
    trial_ = prepared(rows_[row], cache_);
    ready_row_ = row;
  }
  step(trial_.poison);
  step(trial_.reset);
  const double start = elapsed();
  step(trial_.run);
  stretch.seconds += is_warm ? std::max(elapsed() - start, 1e-9) : 0;
  stretch.runs += is_warm ? 1 : 0;
  const Fault fault = trial_.check();
  {
    const std::lock_guard lock(mutex_);
    ++logs_[row].passes;
  }
  if (!fault) return true;
  note_fault(row, *fault, trial_.counters ? trial_.counters() : std::map<std::string, double>(),
             progress);
  release();  // It may have damaged its inputs.
  return false;
}

void Soak::tell_if_due(std::size_t row, const Timing& stretch, std::ostream& progress) {
  namespace counter = format::counter;
  if (stretch.runs == 0 || elapsed() < next_line_) return;
  next_line_ = elapsed() + std::min(seconds_ / 10, most_seconds_between_lines);
  const double rate = rows_[row].work * static_cast<double>(stretch.runs) / stretch.seconds;
  progress << fmt::format("[{} of {}] {}: {} passes, {} wrong, {}",
                          report::format_duration(elapsed()), report::format_duration(seconds_),
                          rows_[row].name, logs_[row].passes, logs_[row].faults.count(),
                          report::format_rate(rate, rows_[row].traits.unit));
  const std::map<std::string, double> now = sensors();
  for (const auto& [name, unit] : {std::pair(counter::clock_mhz, "MHz"),
                                   {counter::power_w, "W"},
                                   {counter::temperature_c, "C"}}) {
    if (now.contains(name)) progress << fmt::format(", {:.0f} {}", now.at(name), unit);
  }
  progress << '\n' << std::flush;
}

void Soak::take_stretch(std::size_t row, double end, std::ostream& progress) {
  outputs_.note_running(rows_[row].name);
  cores_.start_a_timing();
  const LostTime lost_before;
  const double start = elapsed();
  Timing stretch;
  bool was_shared = false;
  for (bool needs_a_rate = true; elapsed() < end || needs_a_rate;) {
    needs_a_rate = take_pass(row, stretch, progress) && stretch.runs == 0;
    gpu_.sample_if_due();
    was_shared |= gpu_.is_shared();
    tell_if_due(row, stretch, progress);
  }
  if (stretch.runs == 0) return;
  const double lost_share = LostTime().since(lost_before) / (elapsed() - start);
  stretch.interference = interference_of(lost_share, cores_.has_had_a_neighbour() || was_shared);
  stretch.handoff_ns = machine_.time_a_handoff();
  stretch.counters = sensors();
  stretch.counters[format::counter::elapsed_seconds] = elapsed();
  const std::lock_guard lock(mutex_);
  logs_[row].stretches.push_back(std::move(stretch));
}

void Soak::run(std::ostream& progress) {
  start_ = std::chrono::steady_clock::now();
  const std::size_t stretches = std::max(usual_stretches, report::parts_of_a_soak * rows_.size());
  const double length = seconds_ / static_cast<double>(stretches);
  for (std::size_t turn = 0; turn < rows_.size() || elapsed() < seconds_; ++turn) {
    if (std::ranges::all_of(logs_, &Log::is_given_up)) break;
    const std::size_t row = turn % rows_.size();
    if (logs_[row].is_given_up) continue;
    try {
      take_stretch(row, (std::floor(elapsed() / length) + 1) * length, progress);
    } catch (const std::exception& error) {
      release();
      throw_if_no_fault(rows_[row], error);
      note_fault(row, error.what(), {}, progress);
      logs_[row].is_given_up = true;
    }
    logs_[row].stretches.size() == 1 ? outputs_.add(runs_of_row(row).front())
                                     : outputs_.refresh_if_due();
  }
  release();
}

// A wrong row keeps its stretches, which show how hot the device was.
Runs Soak::runs_of_row(std::size_t row) const {
  const std::lock_guard lock(mutex_);
  const Log& log = logs_[row];
  Runs runs = runs_of(rows_[row], log.stretches, machine_.peak_bytes_per_second);
  if (log.faults.count() > 0) {
    runs.push_back(
        wrong_run(rows_[row], log.faults.describe(std::max(log.passes, log.faults.count()),
                                                  machine_.is_host ? "core" : "multiprocessor")));
  }
  for (Run& run : runs) run.family_index = static_cast<std::int64_t>(row);
  return runs;
}

Runs Soak::runs() const {
  Runs all;
  for (std::size_t row = 0; row < rows_.size(); ++row)
    std::ranges::move(runs_of_row(row), std::back_inserter(all));
  return all;
}

std::map<std::string, std::string> Soak::context() const {
  const std::lock_guard lock(mutex_);
  std::int64_t passes = 0;
  double spoiled = 0;
  double all = 0;
  for (const Log& log : logs_) {
    passes += log.passes;
    for (const Timing& stretch : log.stretches)
      spoiled += stretch.interference > report::spoiling_interference ? 1 : 0;
    all += static_cast<double>(log.stretches.size());
  }
  return {{format::key::soak_seconds, fmt::to_string(seconds_)},
          {format::key::soak_passes, fmt::to_string(passes)},
          {format::key::spoiled_share, fmt::format("{:.3f}", spoiled / std::max(1.0, all))}};
}

bool Soak::found_a_fault() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(logs_, [](const Log& log) { return log.faults.count() > 0; });
}

}  // namespace assay::bench
