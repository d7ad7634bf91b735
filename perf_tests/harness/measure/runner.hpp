#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "assay/bench/machine.hpp"
#include "harness/gpu/gpu_watch.hpp"
#include "harness/measure/core_watch.hpp"
#include "harness/measure/pace.hpp"
#include "harness/measure/stage.hpp"
#include "harness/output/outputs.hpp"

namespace assay::bench {

bool is_lack_of_memory(const std::exception& error);

/// Throws a UsageError if `error` says nothing against the kernel of `row`: memory has run out, or
/// its reference can't check it.
void throw_if_no_fault(const Row& row, const std::exception& error);

/// Makes the row's arrays. Throws a UsageError if its trial lacks a step that it needs.
Trial prepared(const Row& row, DataCache& cache);

/// Times and validates the rows of this process, every variant in the same way.
class Runner : public Stage, public Measurements {
 public:
  Runner(const Rows& rows, const Machine& machine, const Pace& pace, GpuWatch& gpu,
         Outputs& outputs)
      : rows_(rows),
        machine_(machine),
        pace_(pace),
        gpu_(gpu),
        outputs_(outputs),
        logs_(rows.size()) {}

  [[nodiscard]] const Rows& rows() const override { return rows_; }
  [[nodiscard]] double available_bytes() const override { return machine_.available_bytes; }

  /// A row that was wrong once stays wrong. Throws a UsageError if memory runs out, or the row's
  /// reference can't check it. Neither says anything against its kernel.
  Turn take_turn(std::size_t position) override;
  void release() override;
  void keep(std::size_t row, const std::vector<std::size_t>& turns) override;

  [[nodiscard]] Runs runs() const override;
  [[nodiscard]] std::map<std::string, std::string> context() const override;
  [[nodiscard]] bool found_a_fault() const override;

 private:
  struct Log {
    std::vector<Timing> turns;
    std::vector<Timing> repetitions;
    Fault fault;
  };

  [[nodiscard]] Runs runs_of_row(std::size_t row) const;
  void step(const std::function<void()>& action) const;
  void note_freed_arrays();
  void warm_up(const Row& row, const Trial& trial) const;
  const Trial& trial_of(const Row& row);
  [[nodiscard]] Timing timed_loop(const Trial& trial) const;
  Timing checked_turn(const Row& row, const Log& log);

  const Rows& rows_;
  const Machine& machine_;
  Pace pace_;
  GpuWatch& gpu_;
  CoreWatch cores_{machine_};
  Outputs& outputs_;
  DataCache cache_;
  /// Of rows that share the arrays in `cache_`.
  std::map<const Row*, Trial> trials_;
  /// The last row that got its arrays, and when a GPU has cleared all that were freed before.
  const Row* latest_ = nullptr;
  std::chrono::steady_clock::time_point cleared_at_;
  mutable std::mutex mutex_;
  std::vector<Log> logs_;
};

}  // namespace assay::bench
