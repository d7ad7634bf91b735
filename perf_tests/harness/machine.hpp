#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace assay::perf {

/// What the harness knows of the backend under test.
struct Machine {
  double cache_bytes = 0;  ///< All of the last level.
  double available_bytes = 0;
  double peak_bytes_per_second = 0;  ///< 0 if unknown.
  int repetitions = 5;               ///< Of each row, unless a flag says otherwise.
  std::function<void()> fence = [] {};
  std::map<std::string, std::string> context = {};
  /// Why figures will mislead, each with its remedy.
  std::vector<std::string> warnings = {};
};

/// Describes the benchmarks' backend. Kokkos must be initialized.
Machine describe_machine();

}  // namespace assay::perf
