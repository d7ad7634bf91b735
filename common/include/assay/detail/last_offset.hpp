#pragma once

// The steps that make `offsets` of an exclusive scan.

#include <assay/detail/elements.hpp>
#include <assay/detail/totals.hpp>

namespace assay::detail {

/// An exclusive scan leaves out the total. One step sets the last count aside, which the scan may
/// overwrite, and one adds it to the last offset.
template <class Count, class Offset>
struct LastOffset {
  const Count* last_count;  ///< Null if there is none.
  Strided<Offset> offsets;
  Index counts;
  Offset* total;
  int* is_misfit;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    WideInteger<2> sum(0);
    if (counts > 0) sum = WideInteger<2>(offsets[counts - 1]) + WideInteger<2>(*last_count);
    *is_misfit = store_total(*total, sum) ? 0 : 1;
    offsets[counts] = *total;
  }
};

template <class T>
struct CopyOne {
  const T* from;
  T* to;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const { *to = *from; }
};

struct LastCount;

template <class Offset>
struct TotalOfCounts {
  Offset value;
  int is_misfit;
};

}  // namespace assay::detail
