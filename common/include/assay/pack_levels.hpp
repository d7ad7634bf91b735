#pragma once

// A column is a rank-1 view of packs or of scalars. Its scalars are its levels, numbered from 0.

#include <assay/pack_views.hpp>

#include <concepts>
#include <cstdint>

namespace assay {

/// Where level `k`, which must not be negative, lies in packs of N.
template <int N, std::integral Level>
KOKKOS_FORCEINLINE_FUNCTION constexpr Level pack_of(Level k) {
  return static_cast<Level>(static_cast<std::make_unsigned_t<Level>>(k) / N);
}

template <int N, std::integral Level>
KOKKOS_FORCEINLINE_FUNCTION constexpr int lane_of(Level k) {
  return static_cast<int>(static_cast<std::make_unsigned_t<Level>>(k) % N);
}

/// A reference to level `k`.
template <class Column>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) level(const Column& column, std::int64_t k) {
  static_assert(Column::rank() == 1, "assay: a column is a view of rank 1.");
  using Value = typename Column::non_const_value_type;
  if constexpr (is_pack<Value>) {
    return column(pack_of<Value::lanes>(k))[lane_of<Value::lanes>(k)];
  } else {
    return column(k);
  }
}

/// For each level k in pack `i` of a column of packs, level k - 1. Level -1 is `boundary`.
template <class Column, class Value = typename Column::non_const_value_type>
KOKKOS_FORCEINLINE_FUNCTION Value previous_levels(const Column& column, std::int64_t i,
                                                  typename Value::scalar_type boundary) {
  const Value& own = column(i);
  Value shifted;
  shifted[0] = i == 0 ? boundary : column(i - 1)[Value::lanes - 1];
  for (int lane = 1; lane < Value::lanes; ++lane) shifted[lane] = own[lane - 1];
  return shifted;
}

/// The same for level k + 1, in a column of so many `levels`. All past the last are `boundary`.
template <class Column, class Value = typename Column::non_const_value_type>
KOKKOS_FORCEINLINE_FUNCTION Value next_levels(const Column& column, std::int64_t i,
                                              std::int64_t levels,
                                              typename Value::scalar_type boundary) {
  constexpr int n = Value::lanes;
  const Value& own = column(i);
  const std::int64_t after_first = levels - i * n - 1;
  Value shifted;
  if (after_first >= n) {
    for (int lane = 1; lane < n; ++lane) shifted[lane - 1] = own[lane];
    shifted[n - 1] = column(i + 1)[0];
  } else {
    shifted = boundary;
    for (int lane = 1; lane < n; ++lane)
      shifted[lane - 1] = lane <= after_first ? own[lane] : boundary;
  }
  return shifted;
}

/// The levels at a pack of indices. Where the mask does not hold, it reads nothing and gives
/// `otherwise`.
template <class Column, std::integral Level, int N,
          class T = detail::ScalarOf<typename Column::value_type>>
KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> gather(const Column& column, const Pack<Level, N>& levels,
                                              const Mask<N>& mask = true,
                                              std::type_identity_t<T> otherwise = 0) {
  Pack<T, N> values = otherwise;
  for (int lane = 0; lane < N; ++lane) {
    if (mask[lane]) values[lane] = assay::level(column, levels[lane]);
  }
  return values;
}

/// The N levels from `first` on, however they are aligned. Lanes past the column's end get
/// `otherwise`.
template <int N, class Column, class T = detail::ScalarOf<typename Column::value_type>>
KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> load_pack(const Column& column, std::int64_t first,
                                                 std::type_identity_t<T> otherwise = 0) {
  const std::int64_t left = detail::scalars_in(column) - first;
  Pack<T, N> values = otherwise;
  if (left >= N) {
    for (int lane = 0; lane < N; ++lane) values[lane] = assay::level(column, first + lane);
  } else {
    for (int lane = 0; lane < left; ++lane) values[lane] = assay::level(column, first + lane);
  }
  return values;
}

/// The reverse. It stores no lane past the column's end.
template <class Column, class T, int N>
KOKKOS_FORCEINLINE_FUNCTION void store_pack(const Column& column, std::int64_t first,
                                            const Pack<T, N>& values) {
  const std::int64_t left = detail::scalars_in(column) - first;
  if (left >= N) {
    for (int lane = 0; lane < N; ++lane) assay::level(column, first + lane) = values[lane];
  } else {
    for (int lane = 0; lane < left; ++lane) assay::level(column, first + lane) = values[lane];
  }
}

}  // namespace assay
