#pragma once

// The loops of the checks. They take much of a run's time on a host, so there each thread works
// through stretches of positions with its own copy of the body. The compiler then knows that no
// store changes the body, and can keep it in registers.

#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>

#include "assay/testing/fault.hpp"

namespace assay::suite {

template <class Exec, class Body>
struct InStretches {
  static constexpr Index length = detail::is_host<Exec> ? 4096 : 1;
  Body body;
  Index size;

  [[nodiscard]] detail::Range<Exec> range() const {
    return detail::Range<Exec>(0, (size + length - 1) / length);
  }

  KOKKOS_FUNCTION void operator()(Index stretch) const {
    if constexpr (length == 1) {
      body(stretch);
    } else {
      const Body own = body;
      for (Index i = stretch * length, last = end_of(stretch); i < last; ++i) own(i);
    }
  }

  [[nodiscard]] KOKKOS_FUNCTION Index end_of(Index stretch) const {
    return detail::lesser(size, (stretch + 1) * length);
  }
};

template <class Exec, class Test>
struct CountInStretches {
  InStretches<Exec, Test> all;

  KOKKOS_FUNCTION void operator()(Index stretch, Index& total) const {
    constexpr Index length = InStretches<Exec, Test>::length;
    if constexpr (length == 1) {
      total += all.body(stretch) ? 1 : 0;
    } else {
      const Test own = all.body;
      Index count = 0;
      for (Index i = stretch * length, last = all.end_of(stretch); i < last; ++i) {
        count += own(i) ? 1 : 0;
      }
      total += count;
    }
  }
};

/// Calls `body(position)` for each position below `size`.
template <class Exec, class Body>
void for_each_position(const char* label, Index size, const Body& body) {
  const InStretches<Exec, Body> all{body, size};
  Kokkos::parallel_for(label, all.range(), all);
}

/// For how many positions below `size` `test(position)` holds.
template <class Exec, class Test>
Index count_positions(const char* label, Index size, const Test& test) {
  const InStretches<Exec, Test> all{test, size};
  Index count = 0;
  Kokkos::parallel_reduce(label, all.range(), CountInStretches<Exec, Test>{all}, count);
  return count;
}

}  // namespace assay::suite
