#pragma once

#include "support/driver/worker.hpp"

namespace assay::test {

/// All of the test program but Kokkos. Returns its exit status.
int run_program(int argc, char** argv, StartKokkos start);

}  // namespace assay::test
