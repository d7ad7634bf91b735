#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace assay::report {

enum class JsonType : std::uint8_t { string, number, boolean, null, container };

/// One element of Google Benchmark's "benchmarks" list: a repetition or an aggregate. Its texts
/// point into the file's.
struct Entry {
  std::string_view name;
  std::string_view run_name;
  std::string_view aggregate_name;
  std::string_view time_unit = "ns";
  std::string_view message;
  std::string_view label;
  bool error_occurred = false;
  bool skipped = false;
  /// Whole numbers, left as text because few of them are ever needed as numbers.
  std::string_view family_index;
  std::string_view instance_index;
  std::string_view repetitions;
  std::optional<double> real_time;
  std::optional<double> bytes_per_second;
  std::optional<double> items_per_second;
  std::optional<double> peak_fraction;
  std::optional<double> lost_updates;
  std::optional<double> interference, handoff_ns;
  std::optional<double> elapsed_seconds, clock_mhz, memory_clock_mhz, power_w, temperature_c;

  /// Ignores keys that no verdict needs; throws an InputError for a value of the wrong type.
  void set(std::string_view key, JsonType type, std::string_view value);

  [[nodiscard]] std::string_view row_name() const { return run_name.empty() ? name : run_name; }
};

}  // namespace assay::report
