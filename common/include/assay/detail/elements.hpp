#pragma once

#include <assay/detail/index.hpp>

#include <cstdint>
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

/// Whether two rank-1 views of the same length share any memory.
template <class A, class B>
bool overlap(const A& a, const B& b) {
  const auto step_a = static_cast<Index>(a.stride(0) * sizeof(*a.data()));
  const auto step_b = static_cast<Index>(b.stride(0) * sizeof(*b.data()));
  const auto size_a = static_cast<Index>(sizeof(*a.data()));
  const auto size_b = static_cast<Index>(sizeof(*b.data()));
  const auto last = static_cast<Index>(a.extent(0)) - 1;
  const Index b_start =
      reinterpret_cast<std::intptr_t>(b.data()) - reinterpret_cast<std::intptr_t>(a.data());
  if (b_start >= last * step_a + size_a || b_start + last * step_b + size_b <= 0) return false;
  if (step_a != step_b || step_a == 0) return true;
  const Index phase = (b_start % step_a + step_a) % step_a;  // Columns of one matrix interleave.
  return phase < size_a || phase + size_b > step_a;
}

}  // namespace assay::detail
