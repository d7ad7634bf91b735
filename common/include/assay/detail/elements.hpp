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

/// The elements of a rank-1 view: a plain pointer wherever the layout rules out gaps.
template <class T, class View>
KOKKOS_FUNCTION auto elements(const View& view) {
  if constexpr (std::is_same_v<typename View::array_layout, Kokkos::LayoutStride>) {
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

}  // namespace assay::detail
