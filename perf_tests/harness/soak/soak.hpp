#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <ostream>
#include <vector>

#include "assay/bench/machine.hpp"
#include "harness/gpu/gpu_watch.hpp"
#include "harness/measure/core_watch.hpp"
#include "harness/output/outputs.hpp"
#include "harness/soak/fault_log.hpp"

namespace assay::bench {

/// Runs rows again and again for a given time, and checks every pass. The time is cut into a fixed
/// number of stretches, which the rows take in turns, and each stretch is a repetition of its row.
/// So nothing grows with the time.
class Soak : public Measurements {
 public:
  Soak(const Rows& rows, const Machine& machine, GpuWatch& gpu, Outputs& outputs, double seconds)
      : rows_(rows),
        machine_(machine),
        gpu_(gpu),
        outputs_(outputs),
        seconds_(seconds),
        logs_(rows.size()) {}

  /// It goes on after a wrong pass, with new arrays. A row that throws is given up.
  void run(std::ostream& progress);

  [[nodiscard]] Runs runs() const override;
  [[nodiscard]] std::map<std::string, std::string> context() const override;
  [[nodiscard]] bool found_a_fault() const override;

 private:
  struct Log {
    std::vector<Timing> stretches;
    std::int64_t passes = 0;
    FaultLog faults;
    bool is_given_up = false;
  };

  [[nodiscard]] double elapsed() const;
  [[nodiscard]] std::map<std::string, double> sensors() const;
  [[nodiscard]] Runs runs_of_row(std::size_t row) const;
  void release();
  void take_stretch(std::size_t row, double end, std::ostream& progress);
  /// Returns whether it was right.
  bool take_pass(std::size_t row, Timing& stretch, std::ostream& progress);
  void note_fault(std::size_t row, const std::string& fault,
                  const std::map<std::string, double>& counters, std::ostream& progress);
  void tell_if_due(std::size_t row, const Timing& stretch, std::ostream& progress);

  const Rows& rows_;
  const Machine& machine_;
  GpuWatch& gpu_;
  CoreWatch cores_{machine_};
  Outputs& outputs_;
  double seconds_;
  std::chrono::steady_clock::time_point start_;
  double next_line_ = 0;
  DataCache cache_;
  /// The row that has its arrays, and its trial.
  std::optional<std::size_t> ready_row_;
  Trial trial_;
  mutable std::mutex mutex_;
  std::vector<Log> logs_;
};

}  // namespace assay::bench
