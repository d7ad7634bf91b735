#pragma once

#include <assay/detail/index.hpp>

#include <type_traits>

namespace assay::detail {

/// Indexes like a pointer, over elements that are `stride` apart.
template <class T>
struct Strided {
  T* data;
  Index stride;

  KOKKOS_FUNCTION T& operator[](Index i) const { return data[i * stride]; }
  KOKKOS_FUNCTION Strided operator+(Index i) const { return {data + i * stride, stride}; }
};

/// The elements of a view of rank 1 or 0: a plain pointer wherever the layout rules out gaps.
template <class T, class View>
KOKKOS_FUNCTION auto elements(const View& view) {
  if constexpr (View::rank() == 1 &&
                std::is_same_v<typename View::array_layout, Kokkos::LayoutStride>) {
    return Strided<T>{view.data(), static_cast<Index>(view.stride(0))};
  } else {
    return static_cast<T*>(view.data());
  }
}

/// The same for the first row of a rank-2 view.
template <class T, class View>
auto first_row(const View& view) {
  if constexpr (std::is_same_v<typename View::array_layout, Kokkos::LayoutRight>) {
    return static_cast<T*>(view.data());
  } else {
    return Strided<T>{view.data(), static_cast<Index>(view.stride(1))};
  }
}

/// The rows of a matrix: `first` indexes like a pointer over the first of them.
template <class Elements>
struct RowsOf {
  Elements first;
  Index row_stride;

  KOKKOS_FORCEINLINE_FUNCTION Elements operator[](Index row) const {
    if constexpr (std::is_pointer_v<Elements>) {
      return first + row * row_stride;
    } else {
      return {first.data + row * row_stride, first.stride};
    }
  }
};

}  // namespace assay::detail
