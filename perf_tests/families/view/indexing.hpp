#pragma once

// Kernels whose cost is mostly that of finding their elements. Each thread has one cell: the
// elements that share a first index.

#include <Kokkos_DynRankView.hpp>

#include "families/stream/data.hpp"

namespace assay::bench::view {

using Layout = Backend::array_layout;

using Cells6 = Kokkos::View<double******, Layout, Backend::memory_space>;
using FixedCells6 = Kokkos::View<double* [2][2][2][2][2], Layout, Backend::memory_space>;
inline constexpr int elements_in_a_6d_cell = 32;

/// What a View of rank 6 does, by hand.
struct PointerCells6 {
  double* data;
  Index cells;
  int edge;

  [[nodiscard]] KOKKOS_FUNCTION int extent_int(int /*dimension*/) const { return edge; }
  KOKKOS_FUNCTION double& operator()(Index cell, int a, int b, int c, int d, int e) const {
    if constexpr (std::is_same_v<Layout, Kokkos::LayoutLeft>) {
      return data[cell + cells * (a + edge * (b + edge * (c + edge * (d + Index{edge} * e))))];
    } else {
      return data[((((cell * edge + a) * edge + b) * edge + c) * edge + d) * edge + e];
    }
  }
};

template <class View>
struct ScaleCells6 {
  View in, out;

  KOKKOS_FUNCTION void operator()(Index cell) const {
    for (int a = 0; a < in.extent_int(1); ++a) {
      for (int b = 0; b < in.extent_int(2); ++b) {
        for (int c = 0; c < in.extent_int(3); ++c) {
          for (int d = 0; d < in.extent_int(4); ++d) {
            for (int e = 0; e < in.extent_int(5); ++e) {
              out(cell, a, b, c, d, e) = Scale()(in(cell, a, b, c, d, e));
            }
          }
        }
      }
    }
  }
};

using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;

struct WithDynamicRank {
  using Cells = Kokkos::DynRankView<double, Layout, Backend::memory_space>;
  using Local = Kokkos::DynRankView<double, Layout, Backend::memory_space, Unmanaged>;
};

struct WithFixedRank {
  using Cells = Kokkos::View<double**, Layout, Backend::memory_space>;
  using Local = Kokkos::View<double*, Layout, Backend::memory_space, Unmanaged>;
};

inline constexpr int nodes_in_a_cell = 4;

/// As finite-element codes do, it wraps a thread's own array in a view.
template <class Views>
struct ScaleNodes {
  typename Views::Cells in, out;

  KOKKOS_FUNCTION void operator()(Index cell) const {
    double storage[nodes_in_a_cell];
    const typename Views::Local local(storage, int{nodes_in_a_cell});
    for (int node = 0; node < nodes_in_a_cell; ++node) local(node) = in(cell, node);
    for (int node = 0; node < nodes_in_a_cell; ++node) out(cell, node) = Scale()(local(node));
  }
};

}  // namespace assay::bench::view
