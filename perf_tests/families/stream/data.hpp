#pragma once

// STREAM's operations and arrays, which the harness has for its triad, and the plain loop over
// them.

#include "assay/bench/stream/data.hpp"

namespace assay::bench {

/// The loop body as a user would write it, over views or over pointers.
template <class Op, class Elements>
struct StreamLoop {
  Elements a, b, out;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if constexpr (Op::inputs == 0) {
      out[i] = Op()();
    } else if constexpr (Op::inputs == 1) {
      out[i] = Op()(a[i]);
    } else {
      out[i] = Op()(a[i], b[i]);
    }
  }
};

}  // namespace assay::bench
