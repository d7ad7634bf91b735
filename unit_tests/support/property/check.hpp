#pragma once

#include "support/property/case.hpp"

namespace assay::test {

/// Searches for a case in which `property` fails, as the running GoogleTest test, and reports what
/// it finds. The sweep of the edges takes at most `sweep_cases` cases.
void check_property(void (*property)(Case&), const Target& target, int sweep_cases);

/// Runs the program of the known defect `id`, as the running GoogleTest test, and reports what it
/// shows.
void check_defect(std::string_view id, const Target& target);

}  // namespace assay::test
