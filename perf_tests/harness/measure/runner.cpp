#include "harness/measure/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <new>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

#include "assay/format/exit_status.hpp"
#include "assay/format/keys.hpp"
#include "assay/format/row_name.hpp"
#include "harness/measure/interference.hpp"
#include "judge/thresholds.hpp"

namespace assay::bench {
namespace {

using RunnerClock = std::chrono::steady_clock;

double seconds_since(RunnerClock::time_point start) {
  return std::chrono::duration<double>(RunnerClock::now() - start).count();
}

double cpu_seconds_of_this_thread() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void require_right(const Trial& trial) {
  if (const Fault fault = trial.check()) throw std::runtime_error(*fault);
}

}  // namespace

// Kokkos 4 throws a plain std::runtime_error, so only the words tell. The first are those of
// every Kokkos from 4.3 on, and the second those of the CUDA and HIP runtimes.
bool is_lack_of_memory(const std::exception& error) {
  const std::string_view text = error.what();
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
         text.find("failed to allocate") != std::string_view::npos ||
         text.find("out of memory") != std::string_view::npos;
}

void throw_if_no_fault(const Row& row, const std::exception& error) {
  const std::string_view cause = error.what();
  if (dynamic_cast<const format::UsageError*>(&error) != nullptr)
    throw format::UsageError(fmt::format("{}: {}", row.name, cause));
  if (is_lack_of_memory(error)) {
    throw format::UsageError(fmt::format(
        "{} ran out of memory; lower --assay_size, or raise a limit such as `ulimit -v`: {}",
        row.name, cause.substr(0, cause.find('\n'))));
  }
}

Trial prepared(const Row& row, DataCache& cache) {
  Trial trial = row.prepare(cache);
  if (!trial.run) throw format::UsageError("its trial needs a run");
  if (!trial.check) throw format::UsageError("its trial needs a check");
  return trial;
}

void Runner::step(const std::function<void()>& action) const {
  if (!action) return;
  action();
  machine_.fence();
}

// NVIDIA's driver clears freed memory while other kernels run, which costs them an eighth of the
// bandwidth. An H100 clears about 400 GB a second.
void Runner::note_freed_arrays() {
  constexpr double bytes_cleared_in_a_second = 3e11;
  if (latest_ == nullptr || machine_.uses_host_memory) return;
  const std::chrono::duration<double> clearing(std::exchange(latest_, nullptr)->footprint /
                                               bytes_cleared_in_a_second);
  cleared_at_ = RunnerClock::now() + std::chrono::duration_cast<RunnerClock::duration>(clearing);
}

void Runner::release() {
  trials_.clear();
  cache_ = {};
  note_freed_arrays();
}

void Runner::warm_up(const Row& row, const Trial& trial) const {
  if (row.takes_long) return;
  if (machine_.checks_warm_up) step(trial.poison);
  const auto start = RunnerClock::now();
  do {
    step(trial.reset);
    step(trial.run);
  } while (seconds_since(start) < pace_.warm_up_seconds);
  if (machine_.checks_warm_up) require_right(trial);
}

const Trial& Runner::trial_of(const Row& row) {
  if (const auto ready = trials_.find(&row); ready != trials_.end()) return ready->second;
  if (!trials_.empty()) {
    const Row& other = *trials_.begin()->first;
    const bool shares_arrays = other.recipe == row.recipe && format::without_variant(other.name) ==
                                                                 format::without_variant(row.name);
    // A trial may hold copies of the arrays, and its variant may hold temporary memory.
    const double held = static_cast<double>(trials_.size() + 1) * row.footprint;
    if (!shares_arrays || held > machine_.available_bytes) trials_.clear();
  }
  if (latest_ != nullptr && latest_->recipe != row.recipe) release();
  const Trial& trial = trials_[&row] = prepared(row, cache_);
  latest_ = &row;
  machine_.fence();
  std::this_thread::sleep_until(cleared_at_);
  warm_up(row, trial);
  return trial;
}

Timing Runner::timed_loop(const Trial& trial) const {
  Timing timing;
  const LostTime lost_before;
  const double cpu_before = cpu_seconds_of_this_thread();
  const auto start = RunnerClock::now();
  do {
    step(trial.reset);
    // Batches grow, so that reading the clock costs even the shortest runs nothing.
    const std::int64_t batch =
        trial.reset ? 1 : std::max(pace_.runs_in_a_turn, 1 + timing.runs / 4);
    const auto batch_start = RunnerClock::now();
    for (std::int64_t run = 0; run < batch; ++run) step(trial.run);
    timing.seconds += seconds_since(batch_start);
    timing.runs += batch;
    timing.seconds_spent = seconds_since(start);
  } while (timing.runs < pace_.runs_in_a_turn || timing.seconds_spent < pace_.turn_seconds);
  // A coarse clock may not have moved, and a rate must be finite.
  timing.seconds = std::max(timing.seconds, 1e-9);
  timing.cpu_seconds = std::min(timing.seconds, cpu_seconds_of_this_thread() - cpu_before);
  timing.interference = LostTime().since(lost_before) / std::max(timing.seconds_spent, 1e-9);
  return timing;
}

Timing Runner::checked_turn(const Row& row, const Log& log) {
  const bool has_just_warmed_up = !trials_.contains(&row);
  const Trial& trial = trial_of(row);
  // Another row has had the caches and the cores. That matters to a run that is short.
  if (!has_just_warmed_up && log.turns.back().runs > 1) {
    step(trial.reset);
    step(trial.run);
  }
  step(trial.poison);  // Only the timed runs can now make the output right.
  cores_.start_a_timing();
  Timing timing = timed_loop(trial);
  gpu_.sample_if_due();
  timing.interference =
      interference_of(timing.interference, cores_.has_had_a_neighbour() || gpu_.is_shared());
  timing.handoff_ns = machine_.time_a_handoff();
  require_right(trial);
  if (trial.counters) timing.counters = trial.counters();
  step(trial.reset);  // The next row starts from the same state.
  return timing;
}

Turn Runner::take_turn(std::size_t position) {
  const Row& row = rows_.at(position);
  Log& log = logs_[position];
  if (log.fault) return {.fault = log.fault};
  outputs_.note_running(row.name);
  try {
    const Timing timing = checked_turn(row, log);
    const std::lock_guard lock(mutex_);
    log.turns.push_back(timing);
    return {log.turns.size() - 1, timing.seconds / static_cast<double>(timing.runs),
            timing.seconds_spent, timing.interference};
  } catch (const std::exception& error) {
    // A wrong row may have damaged its inputs, and saving the finished rows takes memory.
    release();
    throw_if_no_fault(row, error);
    const std::lock_guard lock(mutex_);
    log.fault = error.what();
  }
  outputs_.add(runs_of_row(position).front());
  return {.fault = log.fault};
}

void Runner::keep(std::size_t row, const std::vector<std::size_t>& turns) {
  Log& log = logs_.at(row);
  const bool is_first = log.repetitions.empty();
  {
    const std::lock_guard lock(mutex_);
    log.repetitions.clear();
    for (const std::size_t turn : turns) log.repetitions.push_back(log.turns.at(turn));
  }
  is_first ? outputs_.add(runs_of_row(row).front()) : outputs_.refresh_if_due();
}

Runs Runner::runs_of_row(std::size_t row) const {
  const std::lock_guard lock(mutex_);
  const Log& log = logs_[row];
  Runs runs = log.fault ? Runs{wrong_run(rows_[row], *log.fault)}
                        : runs_of(rows_[row], log.repetitions, machine_.peak_bytes_per_second);
  for (Run& run : runs) run.family_index = static_cast<std::int64_t>(row);
  return runs;
}

Runs Runner::runs() const {
  Runs all;
  for (std::size_t row = 0; row < rows_.size(); ++row)
    std::ranges::move(runs_of_row(row), std::back_inserter(all));
  return all;
}

bool Runner::found_a_fault() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(logs_, [](const Log& log) { return log.fault.has_value(); });
}

std::map<std::string, std::string> Runner::context() const {
  const std::lock_guard lock(mutex_);
  double spoiled = 0;
  double all = 0;
  for (const Log& log : logs_) {
    for (const Timing& turn : log.turns)
      spoiled += turn.interference > report::spoiling_interference ? 1 : 0;
    all += static_cast<double>(log.turns.size());
  }
  return {{format::key::spoiled_share, fmt::format("{:.3f}", spoiled / std::max(1.0, all))}};
}

}  // namespace assay::bench
