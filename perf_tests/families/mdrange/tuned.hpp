#pragma once

// Faster ways to write a loop over a grid. docs/spellings.md quotes them.

#include "families/mdrange/grid.hpp"

namespace assay::bench {

inline constexpr const char* point_loop_spelling = on_host ? "a plain inner loop" : "long tiles";

/// For LayoutLeft, which is a GPU's.
template <class Body>
void for_each_in_long_tiles(int n0, int n1, int n2, const Body& body) {
  using Policy = Kokkos::MDRangePolicy<Backend, Kokkos::Rank<3>>;
  Kokkos::parallel_for("assay::tiles", Policy({0, 0, 0}, {n0, n1, n2}, {64, 4, 1}), body);
}

/// For LayoutRight, which is a host's.
template <class Body>
void for_each_in_lines(int n0, int n1, int n2, const Body& body) {
  Kokkos::parallel_for(
      "assay::lines", Kokkos::RangePolicy<Backend>(0, n0 * n1), KOKKOS_LAMBDA(int line) {
        for (int k = 0; k < n2; ++k) body(line / n1, line % n1, k);
      });
}

template <class Body>
void for_each_point_of(const Field<3>& field, const Body& body) {
  if constexpr (on_host) {
    for_each_in_lines(field.extent_int(0), field.extent_int(1), field.extent_int(2), body);
  } else {
    for_each_in_long_tiles(field.extent_int(0), field.extent_int(1), field.extent_int(2), body);
  }
}

template <class View>
void copy_in_one_flat_loop(const View& in, const View& out) {
  const double* const from = in.data();
  double* const to = out.data();
  Kokkos::parallel_for(
      "assay::mdrange::flat", Kokkos::RangePolicy<Backend>(0, out.span()),
      KOKKOS_LAMBDA(Index i) { to[i] = from[i]; });
}

template <class In, class Out = In>
struct CopyPoint {
  In in;
  Out out;

  template <class... Indices>
  KOKKOS_FUNCTION void operator()(Indices... indices) const {
    out(indices...) = in(indices...);
  }
};

}  // namespace assay::bench
