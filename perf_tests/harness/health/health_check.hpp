#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "assay/bench/machine.hpp"
#include "assay/bench/row.hpp"
#include "harness/options.hpp"
#include "judge/requirements.hpp"
#include "model/results.hpp"

namespace assay::bench {

/// The verdict of --assay_health on some rows.
class HealthCheck {
 public:
  /// Throws a UsageError, before any row has run, for a floor that could not be applied, or if
  /// memory is too short for arrays that exceed the cache.
  HealthCheck(const Options& options, const Machine& machine, const Rows& rows);

  /// Prints one line, and returns the exit status.
  int judge(const report::Results& results, std::ostream& out) const;

 private:
  struct Finding {
    int status;
    std::string text;
  };

  [[nodiscard]] bool is_memory_sized(const Row& row) const;
  [[nodiscard]] bool has_peak(const Row& row) const;
  void take_site_floor(const std::string& argument);
  [[nodiscard]] std::vector<report::Floor> floors_of(const Row& row) const;
  [[nodiscard]] std::string why_no_floor(const Row& row) const;
  [[nodiscard]] Finding judge_row(const report::Row& measured) const;

  const Machine& machine_;
  const Rows& rows_;
  std::vector<report::Floor> site_floors_;
};

}  // namespace assay::bench
