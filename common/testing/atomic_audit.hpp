#pragma once

// Whether what atomic operations returned and left could have come from some order of them. No
// check depends on which order that was.

#include <cstddef>
#include <vector>

#include "assay/testing/fault.hpp"

namespace assay::suite {

/// Every cell starts at 0, and operation i goes to cell i % cells.size().
struct AtomicRecord {
  std::vector<double> operands;
  std::vector<double> returned;
  std::vector<double> cells;
};

enum class AtomicKind : std::uint8_t {
  increment,  ///< Operands are 1.
  exchange,   ///< Operands are positive and all differ.
  max         ///< Operands may be anything.
};

Fault audit(AtomicKind kind, const AtomicRecord& record);

/// For operations on one cell that may overwrite one another: only values that no operation could
/// have written are a fault.
Fault audit_unguarded(AtomicKind kind, const AtomicRecord& record);

/// The writes to the one cell that were overwritten without being seen.
double lost_updates(AtomicKind kind, const AtomicRecord& record);

}  // namespace assay::suite
