#pragma once

// A column is a rank-1 view of packs or of scalars. Its scalars are its levels, numbered from 0.

#include <assay/pack_views.hpp>

#include <concepts>
#include <cstdint>

namespace assay {
namespace detail {

/// The lanes of a pack that has levels of type T, and `Filler` where there is no level. Integers
/// widen as in `exists ? level : filler`, so that the filler keeps its value.
template <class T, class Filler>
using Filled =
    typename std::conditional_t<std::is_integral_v<T> && std::is_arithmetic_v<Filler>,
                                std::common_type<T, Filler>, std::type_identity<T>>::type;

}  // namespace detail

/// Where level `k` lies in packs of N. Level -1 is the last lane of pack -1.
template <int N, std::integral Level>
KOKKOS_FORCEINLINE_FUNCTION constexpr Level pack_of(Level k) {
  using Bits = std::make_unsigned_t<decltype(+k)>;
  // Flipping the bits of a negative number before and after makes the division round down.
  const Bits flip = detail::is_negative(k) ? ~Bits{0} : 0;
  return static_cast<Level>((static_cast<Bits>(k) ^ flip) / N ^ flip);
}

template <int N, std::integral Level>
KOKKOS_FORCEINLINE_FUNCTION constexpr int lane_of(Level k) {
  using Bits = std::make_unsigned_t<decltype(+k)>;
  return static_cast<int>(static_cast<Bits>(k) - static_cast<Bits>(pack_of<N>(k)) * N);
}

/// A reference to level `k`.
template <class Column>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) level(const Column& column, std::int64_t k) {
  static_assert(Column::rank() == 1, "assay: a column is a view of rank 1.");
  using Value = typename Column::non_const_value_type;
  if constexpr (is_pack<Value>) {
    const auto place = static_cast<std::uint64_t>(k);  // Which spares the care for a sign.
    return column(pack_of<Value::lanes>(place))[lane_of<Value::lanes>(place)];
  } else {
    return column(k);
  }
}

/// For each level k in pack `i` of a column of packs, level k - 1. Level -1 is `boundary`.
template <class Column, class Value = typename Column::non_const_value_type,
          class Filler = typename Value::scalar_type>
KOKKOS_FORCEINLINE_FUNCTION auto previous_levels(const Column& column, std::int64_t i,
                                                 Filler boundary) {
  using Lane = detail::Filled<typename Value::scalar_type, Filler>;
  const Value& own = column(i);
  Pack<Lane, Value::lanes> shifted;
  shifted[0] =
      i == 0 ? static_cast<Lane>(boundary) : static_cast<Lane>(column(i - 1)[Value::lanes - 1]);
  for (int lane = 1; lane < Value::lanes; ++lane) shifted[lane] = own[lane - 1];
  return shifted;
}

/// The same for level k + 1, in a column of so many `levels`. All past the last are `boundary`.
template <class Column, class Value = typename Column::non_const_value_type,
          class Filler = typename Value::scalar_type>
KOKKOS_FORCEINLINE_FUNCTION auto next_levels(const Column& column, std::int64_t i,
                                             std::int64_t levels, Filler boundary) {
  using Lane = detail::Filled<typename Value::scalar_type, Filler>;
  constexpr int n = Value::lanes;
  const Value& own = column(i);
  const std::int64_t after_first = levels - i * n - 1;
  Pack<Lane, n> shifted;
  if (after_first >= n) {
    for (int lane = 1; lane < n; ++lane) shifted[lane - 1] = own[lane];
    shifted[n - 1] = column(i + 1)[0];
  } else {
    const auto beyond = static_cast<Lane>(boundary);
    shifted = beyond;
    for (int lane = 1; lane < n; ++lane)
      shifted[lane - 1] = lane <= after_first ? static_cast<Lane>(own[lane]) : beyond;
  }
  return shifted;
}

/// The levels at a pack of indices. Where the mask does not hold, it reads nothing and gives
/// `otherwise`.
template <class Column, std::integral Level, int N,
          class T = detail::ScalarOf<typename Column::value_type>, class Filler = T>
KOKKOS_FORCEINLINE_FUNCTION auto gather(const Column& column, const Pack<Level, N>& levels,
                                        const Mask<N>& mask = true, Filler otherwise = {}) {
  Pack<detail::Filled<T, Filler>, N> values = static_cast<detail::Filled<T, Filler>>(otherwise);
  for (int lane = 0; lane < N; ++lane) {
    if (mask[lane]) values[lane] = assay::level(column, levels[lane]);
  }
  return values;
}

/// The N levels from `first` on, however they are aligned. Lanes outside the column get
/// `otherwise`.
template <int N, class Column, class T = detail::ScalarOf<typename Column::value_type>,
          class Filler = T>
KOKKOS_FORCEINLINE_FUNCTION auto load_pack(const Column& column, std::int64_t first,
                                           Filler otherwise = {}) {
  const std::int64_t left = detail::scalars_in(column) - first;
  Pack<detail::Filled<T, Filler>, N> values = static_cast<detail::Filled<T, Filler>>(otherwise);
  if (first >= 0 && left >= N) {
    for (int lane = 0; lane < N; ++lane) values[lane] = assay::level(column, first + lane);
  } else {
    for (int lane = 0; lane < N; ++lane) {
      if (first + lane >= 0 && lane < left) values[lane] = assay::level(column, first + lane);
    }
  }
  return values;
}

/// The reverse. It stores no lane outside the column.
template <class Column, class T, int N>
KOKKOS_FORCEINLINE_FUNCTION void store_pack(const Column& column, std::int64_t first,
                                            const Pack<T, N>& values) {
  detail::require_output_for<detail::ScalarOf<typename Column::value_type>, T>();
  const std::int64_t left = detail::scalars_in(column) - first;
  if (first >= 0 && left >= N) {
    for (int lane = 0; lane < N; ++lane) assay::level(column, first + lane) = values[lane];
  } else {
    for (int lane = 0; lane < N; ++lane) {
      if (first + lane >= 0 && lane < left) assay::level(column, first + lane) = values[lane];
    }
  }
}

}  // namespace assay
