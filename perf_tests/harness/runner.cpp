#include "harness/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <new>
#include <string_view>

#include "assay/format/exit_status.hpp"
#include "assay/format/keys.hpp"

namespace assay::bench {

// Kokkos 4 throws a plain std::runtime_error, so only the words tell. The first are those of
// every Kokkos from 4.3 on, and the second those of the CUDA and HIP runtimes.
bool is_lack_of_memory(const std::exception& error) {
  const std::string_view text = error.what();
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
         text.find("failed to allocate") != std::string_view::npos ||
         text.find("out of memory") != std::string_view::npos;
}

namespace {

void fail_repetition(benchmark::State& state, const std::string& fault) {
  state.SkipWithError(fault.c_str());  // NOLINT(readability-redundant-string-cstr): 1.7
  // Google Benchmark asserts that all repetitions have as many iterations, and counts none for one
  // whose loop was never begun.
  if (state.iterations() == 0) state.KeepRunning();
}

}  // namespace

void Runner::step(const std::function<void()>& action) const {
  if (!action) return;
  action();
  machine_.fence();
}

// Leaves the arrays as the next row expects them. A wrong row may have damaged its inputs, for
// which the next must not be blamed.
void Runner::leave_row() {
  if (prepared_ == nullptr || faults_.contains(prepared_->name)) return release_arrays();
  prepared_ = nullptr;
  step(trial_.reset);
  trial_ = {};
}

void Runner::check(const Row& row) {
  if (!trial_.check) throw format::UsageError("its trial needs a check");
  if (const Fault fault = trial_.check()) faults_.emplace(row.name, *fault);
}

void Runner::warm_up(const Row& row) {
  if (prepared_ == &row) return;
  leave_row();
  trial_ = row.prepare(cache_);
  if (!trial_.run) throw format::UsageError("its trial needs a run");
  machine_.fence();
  if (!row.takes_long) {
    if (machine_.checks_warm_up) step(trial_.poison);
    step(trial_.reset);
    step(trial_.run);
    if (machine_.checks_warm_up) check(row);
  }
  prepared_ = &row;
}

void Runner::release_arrays() {
  prepared_ = nullptr;
  trial_ = {};
  cache_ = {};
}

// Returns the seconds of all iterations together. Google Benchmark's own clock would include the
// cost of pausing it, and is paused only for the sake of cpu_time.
double Runner::timed_loop(benchmark::State& state) const {
  using Clock = std::chrono::steady_clock;
  Clock::duration total{};
  auto start = Clock::now();
  for ([[maybe_unused]] auto iteration : state) {
    if (trial_.reset) {
      state.PauseTiming();
      step(trial_.reset);
      state.ResumeTiming();
      start = Clock::now();
    }
    step(trial_.run);
    if (trial_.reset) total += Clock::now() - start;
  }
  if (!trial_.reset) total = Clock::now() - start;
  // A coarse clock may not have moved, and a rate must be finite.
  return std::chrono::duration<double>(std::max(total, Clock::duration(1))).count();
}

void Runner::count(const Row& row, double seconds, benchmark::State& state) const {
  state.SetIterationTime(seconds);  // Google Benchmark divides it by the iterations.
  const double rate = row.work * static_cast<double>(state.iterations()) / seconds;
  if (const char* counter = rate_counter(row)) state.counters[counter] = rate;
  if (row.traits.unit == format::Unit::bytes && row.traits.has_peak &&
      machine_.peak_bytes_per_second > 0) {
    state.counters[format::counter::peak_fraction] = rate / machine_.peak_bytes_per_second;
  }
  if (!trial_.counters) return;
  for (const auto& [name, value] : trial_.counters()) state.counters[name] = value;
}

void Runner::measure(const Row& row, benchmark::State& state) {
  state.SetLabel(format::to_label(row.traits));
  try {
    warm_up(row);
    // After the warm-up, so that only the timed runs can make the output right.
    step(trial_.poison);
    const double seconds = timed_loop(state);
    gpu_.sample_if_due();
    check(row);
    count(row, seconds, state);
  } catch (const format::UsageError& error) {
    throw format::UsageError(fmt::format("{}: {}", row.name, error.what()));
  } catch (const std::exception& error) {
    if (is_lack_of_memory(error)) {
      release_arrays();  // Saving the finished rows takes memory too.
      const std::string_view cause = error.what();
      throw format::UsageError(fmt::format(
          "{} ran out of memory; lower --assay_size, or raise a limit such as `ulimit -v`: {}",
          row.name, cause.substr(0, cause.find('\n'))));
    }
    faults_.emplace(row.name, error.what());
  }
  if (const auto fault = faults_.find(row.name); fault != faults_.end()) {
    fail_repetition(state, fault->second);
  }
}

}  // namespace assay::bench
