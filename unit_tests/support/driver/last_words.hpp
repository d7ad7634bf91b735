#pragma once

#include "support/property/settings.hpp"

namespace assay::test {

/// From now on, what this process writes to std::cerr is also kept in `progress`. Kokkos::abort
/// writes its message there, so the supervisor can tell why a process has aborted.
void keep_last_words_in(Progress& progress);

}  // namespace assay::test
