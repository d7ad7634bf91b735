#pragma once

// Views taken apart into extents and strides, and put together again.

#include <assay/detail/index.hpp>
#include <assay/detail/layout.hpp>

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <utility>

namespace assay::detail {

template <int Rank>
struct Shape {
  // One spare entry, so that rank 0 needs no special case.
  std::size_t extent[Rank + 1];
  std::size_t stride[Rank + 1];

  [[nodiscard]] KOKKOS_FUNCTION std::size_t size() const {
    std::size_t count = 1;
    for (int d = 0; d != Rank; ++d) count *= extent[d];
    return count;
  }

  /// Whether the elements have no gaps, with the last index fastest or, if `left`, the first.
  [[nodiscard]] KOKKOS_FUNCTION bool is_dense(bool left = false) const {
    std::size_t expected = 1;
    for (int i = 0; i != Rank; ++i) {
      const int d = left ? i : Rank - 1 - i;
      if (extent[d] != 1 && stride[d] != expected) return size() == 0;
      expected *= extent[d];
    }
    return true;
  }

  /// The first dimension whose extent is not 1, or else the last.
  [[nodiscard]] int first_long_dimension() const {
    int d = 0;
    while (d < Rank - 1 && extent[d] == 1) ++d;
    return d;
  }

  /// Whether the first index moves through memory in smaller steps than the last. Dimensions with
  /// an extent of 1 don't count, since their strides may be anything.
  [[nodiscard]] bool runs_along_first() const {
    const int last = Rank - 1 - reversed().first_long_dimension();
    return stride[first_long_dimension()] < stride[last];
  }

  /// With the dimensions in the opposite order.
  [[nodiscard]] Shape reversed() const {
    Shape other = *this;
    std::reverse(other.extent, other.extent + Rank);
    std::reverse(other.stride, other.stride + Rank);
    return other;
  }

  friend std::ostream& operator<<(std::ostream& out, const Shape& shape) {
    for (int d = 0; d != Rank; ++d) out << (d == 0 ? "" : "x") << shape.extent[d];
    return out << (Rank == 0 ? "rank 0" : "");
  }
};

template <class View, std::size_t... D>
KOKKOS_FORCEINLINE_FUNCTION auto shape_of([[maybe_unused]] const View& view,
                                          std::index_sequence<D...> /*dimensions*/) {
  return Shape<sizeof...(D)>{{static_cast<std::size_t>(view.extent(D))..., 0},
                             {static_cast<std::size_t>(view.stride(D))..., 0}};
}

template <class View>
inline constexpr int rank_of = static_cast<int>(View::rank());

template <class View>
KOKKOS_FORCEINLINE_FUNCTION Shape<rank_of<View>> shape_of(const View& view) {
  return shape_of(view, std::make_index_sequence<rank_of<View>>());
}

/// Whether its indices may start elsewhere than at 0, as an OffsetView's do.
template <class View>
inline constexpr bool has_offsets = requires(const View& view) { view.begin(0); };

template <class View, class Layout>
inline constexpr bool has_layout = std::is_same_v<typename View::array_layout, Layout>;

/// T with `Rank` stars.
template <class T, int Rank>
struct Dynamic : Dynamic<T*, Rank - 1> {};
template <class T>
struct Dynamic<T, 0> {
  using type = T;
};

/// An unmanaged view of `Parent`'s memory, with its atomic and random access.
template <class Parent, class Data, class Layout>
using Alias = Kokkos::View<
    Data, Layout, typename Parent::device_type,
    Kokkos::MemoryTraits<
        Kokkos::Unmanaged | (Parent::memory_traits::is_atomic ? unsigned{Kokkos::Atomic} : 0U) |
        (Parent::memory_traits::is_random_access ? unsigned{Kokkos::RandomAccess} : 0U)>>;

/// Whether an argument may be the last owner of its memory, which an Alias would not keep. `Given`
/// is deduced from a forwarding reference, and so is no reference for a temporary.
template <class Given>
inline constexpr bool is_owning_temporary =
    !std::is_lvalue_reference_v<Given> && !std::remove_cvref_t<Given>::memory_traits::is_unmanaged;

/// Kokkos has no public way to share a view's memory with one of another shape or element type.
template <class Given>
KOKKOS_FORCEINLINE_FUNCTION constexpr void require_lasting_memory() {
  static_assert(!is_owning_temporary<Given>,
                "assay: this view is a temporary that may own its memory, and the result would "
                "outlive it. Keep the view in a variable, and pass that.");
}

/// A LayoutRight view gets the one stride that it can hold, if `Padded`; a LayoutLeft view none.
template <class View, bool Padded, int Rank, std::size_t... D>
KOKKOS_FORCEINLINE_FUNCTION View view_from(typename View::value_type* data,
                                           [[maybe_unused]] const Shape<Rank>& shape,
                                           std::index_sequence<D...> /*dimensions*/) {
  if constexpr (Rank == 0) {
    return View(data);
  } else if constexpr (has_layout<View, Kokkos::LayoutStride>) {
    Kokkos::LayoutStride layout;
    ((layout.dimension[D] = shape.extent[D], layout.stride[D] = shape.stride[D]), ...);
    return View(data, layout);
  } else if constexpr (Padded && Rank > 1) {
    return padded_right_view<View>(data, Kokkos::LayoutRight(shape.extent[D]...),
                                   shape.stride[padded_dimension(Rank)]);
  } else {
    return View(data, typename View::array_layout(shape.extent[D]...));
  }
}

template <class View, bool Padded = false, int Rank>
KOKKOS_FORCEINLINE_FUNCTION View view_from(typename View::value_type* data,
                                           const Shape<Rank>& shape) {
  return view_from<View, Padded>(data, shape, std::make_index_sequence<Rank>());
}

}  // namespace assay::detail
