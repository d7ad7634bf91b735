#pragma once

// A verdict as data, for other programs.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/statistics/comparison.hpp"
#include "model/results.hpp"
#include "model/test_results.hpp"

namespace assay::report {

/// What became of a row.
enum class RowVerdict : std::uint8_t {
  wrong,
  wrong_baseline,
  unstable,
  below_floor,
  slower,
  missing,
  too_noisy,
  drifted,
  faster,
  unchanged,
  shown_only,
  /// It validated, and there is no rate to hold it against.
  validated,
  skipped
};

/// The enumerator's own name.
std::string_view name_of(RowVerdict verdict);

RowVerdict verdict_of(Speed speed);

/// Whether the row fails its node. A wrong baseline is not the node's fault.
bool fails_node(RowVerdict verdict, bool strict);

struct RowRecord {
  std::string name;
  RowVerdict verdict = RowVerdict::validated;
  Unit unit = Unit::iterations;
  std::optional<double> rate = {};
  std::optional<double> peak_fraction = {};
  /// The rate that it was held against.
  std::optional<double> reference = {};
};

/// A row on its own: wrong, skipped or validated.
RowRecord record_of(const Row& row);

struct NodeRecord {
  NodeRecord(const Context& context, std::string source);

  std::string host;
  std::string rank;
  std::string gpu;
  std::string file;
  /// The exit status that it alone would give.
  int status = 0;
  bool is_judged = true;
  std::vector<RowRecord> rows;
  std::optional<TestResults> tests;
};

}  // namespace assay::report
