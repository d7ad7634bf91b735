#pragma once

#include "support/driver/options.hpp"
#include "support/driver/worker.hpp"

namespace assay::test {

/// Runs the tests in a child process. If one crashes or hangs, that goes into the ledger under its
/// name, and a new child goes on with the others. This process must not have started Kokkos.
/// Returns an exit status if a child declined to run any test, as it does without a GPU.
std::optional<int> supervise(StartKokkos start, const Options& options, Ledger& ledger);

}  // namespace assay::test
