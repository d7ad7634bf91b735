#pragma once

// A LayoutRight view has one free stride. Which one, and how to set it, depends on the Kokkos.

#include <Kokkos_Core.hpp>

#include <cstddef>

namespace assay::detail {

template <class View>
inline constexpr bool is_built_on_mdspan = requires { typename View::mdspan_type; };

inline constexpr bool legacy_view = !is_built_on_mdspan<Kokkos::View<char, Kokkos::HostSpace>>;

/// Layouts have it since Kokkos 4.5.
template <class Layout>
inline constexpr bool has_stride = requires(Layout layout) { layout.stride; };

/// The legacy View pads its first stride; the one built on mdspan pads its last extent.
KOKKOS_INLINE_FUNCTION constexpr int padded_dimension(int rank) {
  return legacy_view ? 0 : rank - 2;
}

/// Without a stride in the layout, only Kokkos::subview sets the stride, and only for rank 2.
KOKKOS_INLINE_FUNCTION constexpr bool can_pad(int rank) {
  return has_stride<Kokkos::LayoutRight> || rank == 2;
}

template <class View, class Layout>
KOKKOS_FORCEINLINE_FUNCTION View padded_right_view(typename View::value_type* data, Layout layout,
                                                   std::size_t stride) {
  if constexpr (has_stride<Layout>) {
    // Given a stride, the mdspan View divides by it.
    if (legacy_view || stride > layout.dimension[View::rank() - 1]) layout.stride = stride;
    return View(data, layout);
  } else {
    const std::size_t columns = layout.dimension[1];
    const View wide(data, layout.dimension[0], stride > columns ? stride : columns);
    return Kokkos::subview(wide, Kokkos::ALL, Kokkos::pair<std::size_t, std::size_t>(0, columns));
  }
}

}  // namespace assay::detail
