#pragma once

#include <vector>

#include "model/named_row.hpp"
#include "present/report.hpp"

namespace assay::report {

/// The operations in which plain Kokkos is farthest behind another variant, each with the spelling
/// that wins most of that back.
Section losses_section(const std::vector<NamedRow>& rows);

}  // namespace assay::report
