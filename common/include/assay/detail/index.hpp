#pragma once

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <type_traits>

namespace assay::detail {

using Index = std::int64_t;

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>;

/// A range of items that are each large enough to be shared out one by one.
template <class Tag = void, class Exec>
auto task_range(const Exec& exec, Index tasks) {
  using Policy = std::conditional_t<std::is_void_v<Tag>, Range<Exec>,
                                    Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, Tag>>;
  return Policy(exec, 0, tasks).set_chunk_size(1);
}

KOKKOS_INLINE_FUNCTION constexpr Index ceil_div(Index count, Index divisor) {
  return (count + divisor - 1) / divisor;
}

KOKKOS_INLINE_FUNCTION constexpr Index round_up(Index count, Index multiple) {
  return ceil_div(count, multiple) * multiple;
}

/// By value, unlike Kokkos::min, so that device code can pass it constants.
KOKKOS_INLINE_FUNCTION constexpr Index lesser(Index a, Index b) { return a < b ? a : b; }

}  // namespace assay::detail
