#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/tolerances.hpp"
#include "model/results.hpp"

namespace assay::report {

enum class Change : std::uint8_t {
  wrong,
  missing,
  slower,
  too_noisy,
  same,
  faster,
  added,
  skipped
};

/// What became of one row between two runs.
struct RowChange {
  std::string name;
  Change change = Change::same;
  /// Why the two rates can't be compared; empty if they can.
  std::string reason;
  Unit unit = Unit::iterations;
  Rate before;
  Rate after;
  double tolerance = 0;

  [[nodiscard]] bool compared() const { return reason.empty(); }
  [[nodiscard]] double relative() const { return relative_change(before, after); }
};

/// Every row of either run: the baseline's in its order, then the new ones.
std::vector<RowChange> row_changes(const Results& baseline, const Results& result,
                                   const Tolerances& tolerances);

}  // namespace assay::report
