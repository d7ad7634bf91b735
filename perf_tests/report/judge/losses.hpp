#pragma once

#include <vector>

#include "judge/report.hpp"
#include "model/named_row.hpp"

namespace assay::report {

/// The operations in which plain Kokkos is farthest behind another variant, each with the spelling
/// that wins most of that back.
Section losses_section(const std::vector<NamedRow>& rows);

}  // namespace assay::report
