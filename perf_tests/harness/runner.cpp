#include "harness/runner.hpp"

#include <chrono>
#include <exception>

#include "assay/format/keys.hpp"

namespace assay::bench {

void Runner::step(const std::function<void()>& action) const {
  if (!action) return;
  action();
  machine_.fence();
}

void Runner::warm_up(const Row& row) {
  if (prepared_ == &row) return;
  prepared_ = nullptr;
  trial_ = {};
  trial_ = row.prepare(cache_);
  machine_.fence();
  step(trial_.reset);
  step(trial_.run);
  prepared_ = &row;
}

// Google Benchmark would divide by CPU time, or else lengthen the row's name. So the rates come
// from a clock of our own, around the same loop as its real_time.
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
  return std::chrono::duration<double>(total).count() / static_cast<double>(state.iterations());
}

void Runner::count(const Row& row, double seconds, benchmark::State& state) const {
  const double rate = row.work / seconds;
  if (row.traits.unit == format::Unit::bytes) {
    state.counters[format::counter::bytes_per_second] = rate;
    if (row.has_peak && machine_.peak_bytes_per_second > 0) {
      state.counters[format::counter::peak_fraction] = rate / machine_.peak_bytes_per_second;
    }
  } else {
    state.counters[format::counter::items_per_second] = rate;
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
    if (const Fault fault = trial_.check()) faults_.emplace(row.name, *fault);
    count(row, seconds, state);
  } catch (const std::exception& error) {
    faults_.emplace(row.name, error.what());
  }
  if (const auto fault = faults_.find(row.name); fault != faults_.end()) {
    state.SkipWithError(fault->second.c_str());  // NOLINT(readability-redundant-string-cstr): 1.7
  }
}

}  // namespace assay::bench
