#pragma once

#include <benchmark/benchmark.h>

#include <exception>

#include "assay/bench/machine.hpp"
#include "assay/bench/row.hpp"
#include "harness/gpu/gpu_watch.hpp"
#include "harness/output/runs.hpp"

namespace assay::bench {

bool is_lack_of_memory(const std::exception& error);

/// Times and validates rows, every variant in the same way.
class Runner {
 public:
  Runner(const Machine& machine, GpuWatch& gpu) : machine_(machine), gpu_(gpu) {}

  /// One repetition of a benchmark that uses manual time. A row that was wrong once stays wrong.
  /// Throws a UsageError if memory runs out, or the row's reference can't check it. Neither says
  /// anything against its kernel.
  void measure(const Row& row, benchmark::State& state);

  [[nodiscard]] const Faults& faults() const { return faults_; }

 private:
  void step(const std::function<void()>& action) const;
  void leave_row();
  void check(const Row& row);
  void warm_up(const Row& row);
  void release_arrays();
  double timed_loop(benchmark::State& state) const;
  void count(const Row& row, double seconds, benchmark::State& state) const;

  const Machine& machine_;
  GpuWatch& gpu_;
  DataCache cache_;
  const Row* prepared_ = nullptr;
  Trial trial_;
  Faults faults_;
};

}  // namespace assay::bench
