#pragma once

#include "support/driver/ledger.hpp"

namespace assay::test {

/// What a run ends with: a table of areas and backends, the known defects that showed, the tests
/// that went wrong, and the verdict as the last line.
std::string summary_of(const Ledger& ledger);

}  // namespace assay::test
