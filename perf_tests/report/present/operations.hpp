#pragma once

#include <vector>

#include "model/named_row.hpp"
#include "present/report.hpp"

namespace assay::report {

/// The measured rows of the one type and size that stand for an operation in the verdict.
std::vector<NamedRow> leading_rows(const std::vector<NamedRow>& operation);

/// One line per operation.
Section operations_section(const std::vector<NamedRow>& rows);

/// One line per family, for a run whose operations are too many to take in at a glance.
Section families_section(const std::vector<NamedRow>& rows);

}  // namespace assay::report
