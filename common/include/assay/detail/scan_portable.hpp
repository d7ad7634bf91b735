#pragma once

// Scans in which no thread waits for another.

#include <assay/detail/scan_tiles.hpp>
#include <assay/detail/scratch.hpp>
#include <assay/detail/tasks.hpp>

namespace assay::detail {

template <class Problem, class T = typename Problem::Value>
KOKKOS_INLINE_FUNCTION void scan_in_this_thread(const Problem& problem) {
  PlainAccess access;
  if constexpr (ignores_grouping<T>) {
    scan_in_one_chain(problem, 0, problem.size, problem.seed, access);
  } else {
    TilePrefix<T> prefix{problem.seed, {}};
    for (Index tile = 0; tile < problem.tiles(); ++tile) {
      prefix.pass(problem, tile, scan_in_runs(problem, tile, prefix.joined(problem), access));
    }
  }
}

/// The first of two passes totals every tile but the last.
template <class Problem, class T = typename Problem::Value>
struct TotalTile {
  Problem problem;
  Carry<T>* of_tile;

  KOKKOS_FUNCTION void operator()(Index tile) const {
    PlainAccess access;
    of_tile[tile] = Carry<T>(total_of_whole_tile(problem, tile, access));
  }
};

/// Between the passes, one thread turns the totals into prefixes.
template <class Problem, class T = typename Problem::Value>
struct PrefixTiles {
  Problem problem;
  Carry<T>* of_tile;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const {
    TilePrefix<T> prefix{problem.seed, {}};
    const Index last = problem.tiles() - 1;
    for (Index tile = 0; tile < last; ++tile) {
      const T total = of_tile[tile].value;
      of_tile[tile] = prefix.joined(problem);
      prefix.pass(problem, tile, total);
    }
    of_tile[last] = prefix.joined(problem);
  }
};

/// The second pass scans every tile from its prefix.
template <class Problem, class T = typename Problem::Value>
struct ScanTile {
  Problem problem;
  const Carry<T>* of_tile;

  KOKKOS_FUNCTION void operator()(Index tile) const {
    PlainAccess access;
    scan_tile(problem, tile, of_tile[tile], access);
  }
};

struct TileTotals;

template <class Exec, class Problem>
void scan_in_two_passes(const Exec& exec, const Problem& problem) {
  using Slot = Carry<typename Problem::Value>;
  const Index tiles = problem.tiles();
  const Scratch<TileTotals, Exec> scratch(exec, tiles * sizeof(Slot));
  Slot* const of_tile = scratch.template as<Slot>();
  run_tasks("assay::scan::totals", exec, tiles - 1, TotalTile<Problem>{problem, of_tile});
  run_tasks("assay::scan::prefixes", exec, 1, PrefixTiles<Problem>{problem, of_tile});
  run_tasks("assay::scan", exec, tiles, ScanTile<Problem>{problem, of_tile});
}

}  // namespace assay::detail
