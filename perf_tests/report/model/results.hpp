#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "assay/format/exit_status.hpp"
#include "assay/format/row_traits.hpp"
#include "model/context.hpp"
#include "model/statistics.hpp"
#include "model/units.hpp"

namespace assay::report {

/// Bad usage or input. The message names the file or argument, and the cause.
using InputError = format::UsageError;

using format::Role;

enum class RowState : std::uint8_t { measured, wrong, skipped };

/// One benchmark, with all its repetitions.
struct Row {
  std::string name;
  RowState state = RowState::measured;
  /// Why it is wrong or was skipped.
  std::string message;
  Role role = Role::other;
  Unit unit = Unit::iterations;
  std::optional<format::CurvePoint> point;
  bool measures_neighbours = false;
  double healthy_share = 0;
  double intensity = 0;
  std::string spelling;
  bool has_peak = true;
  Rate rate;
  /// The median wall time of one iteration, or 0 if the file doesn't say.
  double seconds = 0;
  std::optional<double> peak_fraction;
  /// Where no peak is known, its rate over that of the run's tuned triad.
  std::optional<double> triad_fraction;
  std::optional<double> lost_updates;
};

/// One result file. Row names are unique.
struct Results {
  std::string source;
  Context context;
  std::vector<Row> rows;
  /// Where no peak is known, the bytes a second of the triad that stands for it.
  std::optional<double> triad_rate = {};

  [[nodiscard]] bool from_assay() const { return context.contains(key::format); }
  [[nodiscard]] bool from_gpu() const { return from_assay() && context.contains(key::device_id); }
  [[nodiscard]] bool incomplete() const { return is_incomplete(context); }
};

}  // namespace assay::report
