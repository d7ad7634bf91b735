#pragma once

#include "support/property/case.hpp"

namespace assay::test {

/// Searches for a case in which `property` fails, as the running GoogleTest test, and reports what
/// it finds. The sweep of the edges takes at most `sweep_cases` cases.
void check_property(void (*property)(Case&), const Target& target, int sweep_cases);

}  // namespace assay::test
