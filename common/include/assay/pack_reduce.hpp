#pragma once

// Reductions over the lanes of one pack. Lanes that a mask leaves out never count, even if NaN.

#include <assay/detail/extremes.hpp>
#include <assay/pack_math.hpp>

namespace assay {
namespace detail {

template <bool Least, class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr T extreme_lane(const Pack<T, N>& pack, const Mask<N>& mask) {
  T extreme = Extreme<T, Least>::identity();
  for (int lane = 0; lane < N; ++lane) {
    if (mask[lane]) Extreme<T, Least>::join(extreme, pack[lane]);
  }
  return extreme;
}

}  // namespace detail

/// Adds the lanes from the first to the last.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr T reduce_sum(const Pack<T, N>& pack) {
  T sum = 0;
  for (const T value : pack.values) sum += value;
  return sum;
}

template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr T reduce_sum(const Pack<T, N>& pack, const Mask<N>& mask) {
  return assay::reduce_sum(assay::where(mask, pack, T{0}));
}

/// NaN if any lane is. With no lane, infinity or the type's largest value.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr T reduce_min(const Pack<T, N>& pack,
                                                   const Mask<N>& mask = true) {
  return detail::extreme_lane<true>(pack, mask);
}

template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr T reduce_max(const Pack<T, N>& pack,
                                                   const Mask<N>& mask = true) {
  return detail::extreme_lane<false>(pack, mask);
}

}  // namespace assay
