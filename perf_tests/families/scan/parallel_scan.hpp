#pragma once

// Functors for Kokkos::parallel_scan, with an operator of the user's and without.

#include "assay/bench.hpp"

namespace assay::bench {

inline constexpr const char* scan_spelling = "assay::inclusive_scan";

template <class T, class Op = void>
struct ParallelScan {
  using value_type = T;
  Array<T, Backend> in, out;

  KOKKOS_FUNCTION void init(T& value) const { value = Op::identity(); }
  KOKKOS_FUNCTION void join(T& left, const T& right) const { left = Op()(left, right); }
  KOKKOS_FUNCTION void operator()(Index i, T& running, bool is_final) const {
    running = Op()(running, in(i));
    if (is_final) out(i) = running;
  }
};

template <class T>
struct ParallelScan<T, void> {
  Array<T, Backend> in, out;

  KOKKOS_FUNCTION void operator()(Index i, T& running, bool is_final) const {
    running += in(i);
    if (is_final) out(i) = running;
  }
};

}  // namespace assay::bench
