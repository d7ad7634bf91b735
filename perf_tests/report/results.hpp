#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "report/statistics.hpp"
#include "report/units.hpp"

namespace assay::report {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;
inline constexpr int max_nesting = 64;

/// Bad usage or input. The message names the file or argument, and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class RowState : std::uint8_t { measured, wrong, skipped };

/// One benchmark, with all its repetitions.
struct Row {
  std::string name;
  RowState state = RowState::measured;
  /// Why it is wrong or was skipped.
  std::string message;
  Unit unit = Unit::iterations;
  Rate rate;
  /// The median wall time of one iteration, or 0 if the file doesn't say.
  double seconds = 0;
  std::optional<double> peak_fraction;
  std::optional<double> lost_updates;
};

using Context = std::map<std::string, std::string, std::less<>>;

/// The value of `key`, or nothing if the context lacks it.
std::string setting(const Context& context, std::string_view key);

/// One result file. Row names are unique.
struct Results {
  std::string source;
  Context context;
  std::vector<Row> rows;

  [[nodiscard]] bool from_assay() const { return context.contains("assay_format"); }
  [[nodiscard]] bool from_gpu() const { return from_assay() && context.contains("device_id"); }
  [[nodiscard]] bool incomplete() const { return setting(context, "assay_incomplete") == "true"; }
};

/// Reads Google Benchmark's JSON, or throws an InputError that starts with `source`.
Results parse_results(std::string_view text, const std::string& source);

Results read_results(const std::filesystem::path& file);

}  // namespace assay::report
