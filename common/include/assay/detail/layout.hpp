#pragma once

// A LayoutRight view has one free stride. Which one, and how to set it, depends on the Kokkos.

#include <Kokkos_Core.hpp>

#include <cstddef>

namespace assay::detail {

#if KOKKOS_VERSION < 40700 || defined(KOKKOS_ENABLE_IMPL_VIEW_LEGACY)
inline constexpr bool legacy_view = true;
#else
inline constexpr bool legacy_view = false;
#endif

/// The legacy View pads its first stride; the one built on mdspan pads its last extent.
KOKKOS_INLINE_FUNCTION constexpr int padded_dimension(int rank) {
  return legacy_view ? 0 : rank - 2;
}

/// Before 4.5, only Kokkos::subview sets the stride, and only for rank 2.
KOKKOS_INLINE_FUNCTION constexpr bool can_pad(int rank) {
  return KOKKOS_VERSION >= 40500 || rank == 2;
}

template <class View>
KOKKOS_FORCEINLINE_FUNCTION View padded_right_view(typename View::value_type* data,
                                                   Kokkos::LayoutRight layout, std::size_t stride) {
#if KOKKOS_VERSION >= 40500
  // Given a stride, the mdspan View divides by it.
  if (legacy_view || stride > layout.dimension[View::rank() - 1]) layout.stride = stride;
  return View(data, layout);
#else
  const std::size_t columns = layout.dimension[1];
  const View wide(data, layout.dimension[0], stride > columns ? stride : columns);
  return Kokkos::subview(wide, Kokkos::ALL, Kokkos::pair<std::size_t, std::size_t>(0, columns));
#endif
}

}  // namespace assay::detail
