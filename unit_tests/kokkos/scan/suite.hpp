#pragma once

#include "kokkos/support/property.hpp"

namespace assay::test::scan {

/// Its tests are in two files, and GoogleTest wants one class for them all.
ASSAY_TEST_SUITE(KokkosScan, Backends);

}  // namespace assay::test::scan
