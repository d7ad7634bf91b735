#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>

#include "assay/bench/machine.hpp"
#include "assay/bench/row.hpp"

namespace assay::bench {

/// Times and validates rows, every variant in the same way.
class Runner {
 public:
  explicit Runner(const Machine& machine) : machine_(machine) {}

  /// One repetition. A row that was wrong once stays wrong.
  void measure(const Row& row, benchmark::State& state);

  /// By row name.
  [[nodiscard]] const std::map<std::string, std::string>& faults() const { return faults_; }

 private:
  void step(const std::function<void()>& action) const;
  void warm_up(const Row& row);
  double timed_loop(benchmark::State& state) const;
  void count(const Row& row, double seconds, benchmark::State& state) const;

  const Machine& machine_;
  DataCache cache_;
  const Row* prepared_ = nullptr;
  Trial trial_;
  std::map<std::string, std::string> faults_;
};

}  // namespace assay::bench
