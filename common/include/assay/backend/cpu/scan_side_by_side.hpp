#pragma once

// Four whole tiles of a scan at once, each as one chain. That takes two operations for an element,
// where the reproducible grouping takes three, and the chains still cover one another's latency.
// These functions copy their arguments, so that no store to the output can alias them.

#include <assay/backend/cpu/memory.hpp>
#include <assay/detail/scan_tiles.hpp>

#include <array>

namespace assay::backend::cpu {

using detail::Index;

inline constexpr int tiles_side_by_side = 4;

template <class T>
using OfTiles = std::array<T, tiles_side_by_side>;

template <class Problem, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] OfTiles<T> totals_side_by_side(const Problem problem,
                                                               Index first_tile) {
  constexpr Index tile = Problem::Shape::tile;
  const Index first = first_tile * tile;
  OfTiles<T> totals;
  for (int t = 0; t < tiles_side_by_side; ++t) totals[t] = problem.read(first + t * tile);
  for (Index i = first + 1; i < first + tile; ++i) {
    ASSAY_UNROLL
    for (int t = 0; t < tiles_side_by_side; ++t) {
      totals[t] = problem.join(totals[t], problem.read(i + t * tile));
    }
  }
  return totals;
}

/// `running` holds what comes before each tile. It fetches a line for each line that it scans.
template <class Problem, class Access, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] void scan_side_by_side(const Problem problem, Index first_tile,
                                                       OfTiles<T> running, Access access) {
  constexpr Index tile = Problem::Shape::tile;
  constexpr int line = line_bytes / sizeof(T);
  static_assert(tile % line == 0);
  for (Index i = first_tile * tile; i < (first_tile + 1) * tile; i += line) {
    ASSAY_UNROLL
    for (int t = 0; t < tiles_side_by_side; ++t) {
      access.next.fetch_line();
      ASSAY_UNROLL
      for (int k = 0; k < line; ++k) {
        running[t] = detail::scan_element(problem, i + t * tile + k, running[t], access);
      }
    }
  }
}

}  // namespace assay::backend::cpu
