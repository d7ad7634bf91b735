#pragma once

#include <assay/detail/index.hpp>

namespace assay::bench::native {

/// In compressed rows: row r has the entries from starts[r] to below starts[r + 1].
struct SparseMatrix {
  detail::Index rows;
  const detail::Index* starts;
  const int* columns;
  const double* values;
};

}  // namespace assay::bench::native
