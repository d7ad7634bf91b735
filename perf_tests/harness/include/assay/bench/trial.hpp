#pragma once

#include <functional>
#include <map>
#include <string>

#include "assay/testing/fault.hpp"
#include "assay/testing/tolerance.hpp"

namespace assay::bench {

using suite::Fault;
using suite::Index;
using suite::Tolerance;
using suite::wrong_value;

/// A row that is ready to run. The harness fences after each step. It needs a `run` and a `check`.
struct Trial {
  /// Spoils the output, so that an operation which writes nothing is caught.
  std::function<void()> poison;
  /// The operation, which alone is timed.
  std::function<void()> run;
  /// Judges what the runs since the last poison have left.
  std::function<Fault()> check;
  /// Restores the starting state before every run and for the next row, for an operation that
  /// changes it.
  std::function<void()> reset = {};
  /// Further counters for the result file, asked for after check().
  std::function<std::map<std::string, double>()> counters = {};
};

}  // namespace assay::bench
