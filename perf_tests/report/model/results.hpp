#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "assay/format/exit_status.hpp"
#include "assay/format/row_traits.hpp"
#include "model/context.hpp"
#include "model/rate.hpp"

namespace assay::report {

/// Bad usage or input. The message names the file or argument, and the cause.
using InputError = format::UsageError;
using format::Role;
using format::Unit;

enum class RowState : std::uint8_t { measured, wrong, skipped };

/// The end of one stretch of a soak. What was not recorded is 0.
struct Moment {
  double seconds = 0;
  double rate = 0;
  double clock_mhz = 0;
  double memory_clock_mhz = 0;
  double power_w = 0;
  double temperature_c = 0;
};

/// One benchmark, with what it declares about itself, and all its repetitions.
struct Row : format::RowTraits {
  std::string name;
  RowState state = RowState::measured;
  /// Why it is wrong or was skipped.
  std::string message;
  Rate rate;
  /// The median wall time of one iteration, or 0 if the file doesn't say.
  double seconds = 0;
  std::optional<double> peak_fraction;
  /// Where no peak is known, its rate over that of the run's tuned triad.
  std::optional<double> triad_fraction;
  std::optional<double> lost_updates;
  /// Only a soak has these. A wrong row keeps them.
  std::vector<Moment> course = {};
};

/// One result file of benchmarks. Row names are unique.
struct Results {
  std::string source;
  Context context;
  std::vector<Row> rows;
  /// Where no peak is known, the bytes a second of the triad that stands for it.
  std::optional<double> triad_rate = {};
};

}  // namespace assay::report
