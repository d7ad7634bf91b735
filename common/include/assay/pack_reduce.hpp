#pragma once

// Reductions over the lanes of one pack. Lanes that a mask leaves out never count, even if NaN.

#include <assay/detail/extremes.hpp>
#include <assay/pack_math.hpp>

namespace assay {
namespace detail {

template <bool Least, class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr T extreme_lane(const Pack<T, N>& pack, const Mask<N>& mask) {
  using Ranks = Ranking<T, Least>;
  auto best = Ranks::last();
  for (int lane = 0; lane < N; ++lane) {
    if (mask[lane]) Ranks::join(best, Ranks::rank_of(pack[lane]));
  }
  return Ranks::value_of(best);
}

}  // namespace detail

/// Adds the lanes from the first to the last. A sum of integers has 64 bits, and that of a mask
/// counts the lanes that hold.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto reduce_sum(const Pack<T, N>& pack) {
  std::conditional_t<detail::Integer<T>, std::uint64_t, T> sum = 0;
  for (const T value : pack.values) sum += value;
  return static_cast<detail::SumOf<T>>(sum);
}

template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto reduce_sum(const Pack<T, N>& pack, const Mask<N>& mask) {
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
