#pragma once

// A verdict as data. It points into the results that it is of.

#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "judge/finding.hpp"
#include "judge/thresholds.hpp"

namespace assay::report {

/// What became of a row, the gravest first.
enum class RowVerdict : std::uint8_t {
  wrong,
  wrong_baseline,
  unstable,
  below_floor,
  slower,
  missing,
  too_noisy,
  /// It lost more than the tolerance, but no more than healthy runs do.
  drifted,
  faster,
  unchanged,
  shown_only,
  /// It validated, and there is no rate to hold it against.
  validated,
  skipped
};

struct RowRecord {
  std::uint32_t row;
  RowVerdict verdict = RowVerdict::skipped;
  Cause cause = Cause::none;
  /// Null if it was not measured.
  const Sample* sample = nullptr;
  /// The rate that it was held against, or 0.
  double reference = 0;

  [[nodiscard]] bool is_compared() const { return sample != nullptr && reference > 0; }
  [[nodiscard]] double change() const {
    const double relative = is_compared() ? relative_change(reference, sample->rate.median) : 0;
    return std::abs(relative) < rounding_slack ? 0 : relative;
  }
  /// The gravest has the least.
  [[nodiscard]] std::pair<RowVerdict, double> rank() const { return {verdict, change()}; }
};

struct NodeVerdict {
  const Node* node;
  /// In the order of the table of rows.
  std::vector<RowRecord> rows = {};
  /// The gravest first.
  std::vector<Finding> findings = {};
  /// Whether a baseline, its peers, its past or a floor gave its speed something to be held
  /// against.
  bool is_judged = false;
  /// The loss that noise would hide in its middle row, or 0 if none was compared.
  double resolution = 0;
};

struct Verdict {
  std::vector<NodeVerdict> nodes = {};
  /// Those that are of no node's result.
  std::vector<Finding> findings = {};
  bool strict = false;

  /// The findings of all nodes, and the others.
  [[nodiscard]] std::vector<const Finding*> all_findings() const;
  /// The nodes of each kind of hardware, the worst first.
  [[nodiscard]] std::vector<std::vector<const NodeVerdict*>> nodes_by_hardware() const;
  [[nodiscard]] int status() const;
  [[nodiscard]] int status_of(const NodeVerdict& node) const;
  [[nodiscard]] bool fails(RowVerdict row) const;

  /// The hosts that there is evidence against.
  [[nodiscard]] std::set<std::string> failed_hosts() const;
  /// The others that have no verdict yet.
  [[nodiscard]] std::set<std::string> rerun_hosts() const;
};

/// The host that a finding is of; empty if nothing tells.
std::string host_of(const Finding& finding);

}  // namespace assay::report
