#pragma once

// Inclusive scans of a matrix's rows, with a thread for each.

#include <assay/detail/elements.hpp>
#include <assay/detail/order.hpp>
#include <assay/detail/scan_portable.hpp>

namespace assay::detail {

template <class T, class In, class Out, class Op>
struct RowScans {
  using Problem = ScanProblem<T, In, Out, Op, false>;

  RowsOf<In> in;
  RowsOf<Out> out;
  Index rows;
  Index length;
  Op op;

  KOKKOS_FORCEINLINE_FUNCTION Problem operator[](Index row) const {
    return {in[row], out[row], length, op, {}};
  }
};

/// An inclusive scan of at least one element.
template <Order O, class Problem>
KOKKOS_INLINE_FUNCTION void scan_alone(const Problem& problem) {
  if constexpr (O == Order::reproducible) {
    scan_in_this_thread(problem);
  } else {
    auto running = problem.read(0);
    problem.out[0] = running;
    for (Index i = 1; i < problem.size; ++i)
      problem.out[i] = running = problem.join(running, problem.read(i));
  }
}

template <Order O, class Scans>
struct ScanOneRow {
  Scans scans;

  KOKKOS_FUNCTION void operator()(Index row) const { scan_alone<O>(scans[row]); }
};

}  // namespace assay::detail
