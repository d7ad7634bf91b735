#pragma once

// Scans in which no thread waits for another.

#include <assay/detail/scan_tiles.hpp>
#include <assay/detail/scratch.hpp>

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

/// Totals every tile but the last, turns the totals into prefixes, and scans every tile from its
/// prefix.
template <class Problem, class T = typename Problem::Value>
struct TwoPassScan {
  struct Totals {};
  struct Prefixes {};
  struct Results {};

  Problem problem;
  Carry<T>* of_tile;

  KOKKOS_FUNCTION void operator()(Totals /*step*/, Index tile) const {
    PlainAccess access;
    of_tile[tile] = Carry<T>(total_of_whole_tile(problem, tile, access));
  }

  KOKKOS_FUNCTION void operator()(Prefixes /*step*/, Index /*only*/) const {
    TilePrefix<T> prefix{problem.seed, {}};
    const Index last = problem.tiles() - 1;
    for (Index tile = 0; tile < last; ++tile) {
      const T total = of_tile[tile].value;
      of_tile[tile] = prefix.joined(problem);
      prefix.pass(problem, tile, total);
    }
    of_tile[last] = prefix.joined(problem);
  }

  KOKKOS_FUNCTION void operator()(Results /*step*/, Index tile) const {
    PlainAccess access;
    scan_tile(problem, tile, of_tile[tile], access);
  }
};

struct TileTotals;

template <class Exec, class Problem>
void scan_in_two_passes(const Exec& exec, const Problem& problem) {
  using Scan = TwoPassScan<Problem>;
  using Slot = Carry<typename Problem::Value>;
  const Index tiles = problem.tiles();
  const Scratch<TileTotals, Exec> scratch(exec, tiles * sizeof(Slot));
  const Scan scan{problem, scratch.template as<Slot>()};
  Kokkos::parallel_for("assay::scan::totals", task_range<typename Scan::Totals>(exec, tiles - 1),
                       scan);
  if constexpr (is_synchronous<Exec>) {
    scan(typename Scan::Prefixes(), 0);
  } else {
    Kokkos::parallel_for("assay::scan::prefixes", task_range<typename Scan::Prefixes>(exec, 1),
                         scan);
  }
  Kokkos::parallel_for("assay::scan", task_range<typename Scan::Results>(exec, tiles), scan);
}

}  // namespace assay::detail
