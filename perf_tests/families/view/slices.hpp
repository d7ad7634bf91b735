#pragma once

// Kernels that take a slice of a view for very little work.

#include <assay/subview.hpp>

#include "families/stream/data.hpp"

namespace assay::bench::view {

/// A column has a few fields of a few levels.
inline constexpr int fields = 4;

using Columns = Kokkos::View<double***, Kokkos::LayoutRight, Backend::memory_space>;
using UnmanagedColumns = Kokkos::View<double***, Kokkos::LayoutRight, Backend::memory_space,
                                      Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

struct IndexArithmetic {
  template <class View>
  KOKKOS_FORCEINLINE_FUNCTION static double* levels_of(const View& view, Index column, int field) {
    return view.data() + (column * view.extent_int(1) + field) * view.extent_int(2);
  }
};

struct KokkosSubview {
  template <class View>
  KOKKOS_FORCEINLINE_FUNCTION static auto levels_of(const View& view, Index column, int field) {
    return Kokkos::subview(view, column, field, Kokkos::ALL);
  }
};

struct AssaySubview {
  template <class View>
  KOKKOS_FORCEINLINE_FUNCTION static auto levels_of(const View& view, Index column, int field) {
    return assay::subview(view, column, field);
  }
};

/// Scales the input through slices. A GPU thread has one level, and unrolling its loop would only
/// cost every variant registers.
template <class Slice, int Levels, class View = Columns>
struct ScaleColumns {
  static constexpr int threads_per_column = detail::is_host<Backend> ? 1 : Levels;
  View in, out;

  [[nodiscard]] Index threads() const {
    return static_cast<Index>(in.extent(0)) * threads_per_column;
  }

  KOKKOS_FUNCTION void operator()(Index thread) const {
    const Index column = thread / threads_per_column;
    const auto first = static_cast<int>(thread % threads_per_column);
    const int count = in.extent_int(2);
    for (int field = 0; field < in.extent_int(1); ++field) {
      const auto from = Slice::levels_of(in, column, field);
      const auto to = Slice::levels_of(out, column, field);
      ASSAY_NO_UNROLL
      for (int k = first; k < count; k += threads_per_column) to[k] = Scale()(from[k]);
    }
  }
};

/// Views that own their memory, and so count their references, beside flat aliases of it.
struct OwnedColumns {
  Columns in, out;
  Array<double> flat_out{out.data(), out.size()};

  OwnedColumns(Index columns, int levels)
      : in(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::view::in"), columns, fields,
           levels),
        out(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::view::out"), columns, fields,
            levels) {
    fill(Array<double>(in.data(), in.size()), StreamInput<double>{0});
    poison(flat_out);
  }
};

}  // namespace assay::bench::view
