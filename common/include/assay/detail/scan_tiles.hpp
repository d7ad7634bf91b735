#pragma once

// The nested loops of ScanShape, as one thread runs them. The functions that are not inlined copy
// their arguments, so that no store to the output can alias them.

#include <assay/detail/scan_problem.hpp>

#include <utility>

namespace assay::detail {

/// What comes before a tile. Advancing it through the tiles in order gives the two outer loops.
template <class T>
struct TilePrefix {
  Carry<T> batches;
  Carry<T> tiles;  ///< Of the current batch.

  template <class Problem>
  [[nodiscard]] KOKKOS_FUNCTION Carry<T> joined(const Problem& problem) const {
    return problem.join(batches, tiles);
  }

  template <class Problem>
  KOKKOS_FUNCTION void pass(const Problem& problem, Index tile, const T& total) {
    problem.append(tiles, total);
    if ((tile + 1) % Problem::Shape::tiles_per_batch == 0) *this = {joined(problem), {}};
  }
};

/// How a thread writes results, and what it does between runs: by default, nothing special.
struct PlainAccess {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void write(T& to, const T& value) const {
    to = value;
  }
  KOKKOS_FORCEINLINE_FUNCTION void on_total_run() const {}
  KOKKOS_FORCEINLINE_FUNCTION void on_scan_run() const {}
};

/// A run's additions depend on one another, and this many runs cover the latency of a core's adder.
using SideBySide = std::make_integer_sequence<int, 4>;

template <class Problem, class Access, class T = typename Problem::Value, int... Run>
KOKKOS_FORCEINLINE_FUNCTION T total_of_group(const Problem& problem, Index first, Access& access,
                                             std::integer_sequence<int, Run...> /*side_by_side*/) {
  using Shape = typename Problem::Shape;
  constexpr Index run = Shape::run;
  Carry<T> runs;
  for (const Index end = first + Shape::group; first < end; first += Index{sizeof...(Run)} * run) {
    T totals[] = {problem.read(first + Run * run)...};
    for (int i = 1; i < run; ++i) {
      ((totals[Run] = problem.join(totals[Run], problem.read(first + Run * run + i))), ...);
    }
    ((access.on_total_run(), problem.append(runs, totals[Run])), ...);
  }
  return runs.value;
}

/// Only a whole tile has a later one that needs its total.
template <class Problem, class Access, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] KOKKOS_FUNCTION T total_of_whole_tile(const Problem problem,
                                                                      Index tile,
                                                                      Access& shared_access) {
  using Shape = typename Problem::Shape;
  Access access = shared_access;
  Carry<T> groups;
  for (Index first = tile * Shape::tile; first < (tile + 1) * Shape::tile; first += Shape::group) {
    problem.append(groups, total_of_group(problem, first, access, SideBySide()));
  }
  shared_access = access;
  return groups.value;
}

/// Returns the tile's total.
template <class Problem, class Access, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] KOKKOS_FUNCTION T scan_in_runs(const Problem problem, Index tile,
                                                               const Carry<T> before_tile,
                                                               Access& shared_access) {
  using Shape = typename Problem::Shape;
  Access access = shared_access;
  const auto scan_run = [&](Index first, auto count, const Carry<T>& before) {
    access.on_scan_run();
    const auto out = problem.out + first;
    return problem.scan_run(problem.in + first, count, before,
                            [&](int i, const T& result) { access.write(out[i], result); });
  };
  const Index tile_end = lesser((tile + 1) * Shape::tile, problem.size);
  Carry<T> groups;
  for (Index first = tile * Shape::tile; first < tile_end;) {
    const Index group_end = lesser(first + Shape::group, tile_end);
    const Carry<T> before_group = problem.join(before_tile, groups);
    Carry<T> runs;
    for (; first + Shape::run <= group_end; first += Shape::run) {
      problem.append(runs,
                     scan_run(first, Unrolled<Shape::run>(), problem.join(before_group, runs)));
    }
    if (first < group_end) {
      const auto rest = static_cast<int>((group_end - first) % Shape::run);
      problem.append(runs, scan_run(first, rest, problem.join(before_group, runs)));
      first = group_end;
    }
    problem.append(groups, runs.value);
  }
  shared_access = access;
  return groups.value;
}

template <class Problem, class Access, class T>
KOKKOS_FORCEINLINE_FUNCTION T scan_element(const Problem& problem, Index i, const T before,
                                           const Access& access) {
  const T term = problem.read(i);
  const T after = problem.join(before, term);
  problem.watch(i, before, term, after);
  access.write(problem.out[i], Problem::exclusive ? before : after);
  return after;
}

/// Takes half the operations that runs do.
template <class Problem, class Access, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] KOKKOS_FUNCTION void scan_in_one_chain(const Problem problem,
                                                                       Index first, Index end,
                                                                       const Carry<T> before,
                                                                       Access& shared_access) {
  constexpr int run = Problem::Shape::run;
  Access access = shared_access;
  T running = before.present ? before.value : problem.read(first);
  if (!before.present) access.write(problem.out[first++], running);
  for (; first + run <= end; first += run) {
    access.on_scan_run();
    ASSAY_UNROLL
    for (int i = 0; i < run; ++i) running = scan_element(problem, first + i, running, access);
  }
  for (; first < end; ++first) running = scan_element(problem, first, running, access);
  shared_access = access;
}

template <class Problem, class Access, class T = typename Problem::Value>
KOKKOS_FUNCTION void scan_tile(const Problem& problem, Index tile, const Carry<T>& before,
                               Access& access) {
  if constexpr (ignores_grouping<T>) {
    const Index first = tile * Problem::Shape::tile;
    scan_in_one_chain(problem, first, lesser(first + Problem::Shape::tile, problem.size), before,
                      access);
  } else {
    scan_in_runs(problem, tile, before, access);
  }
}

}  // namespace assay::detail
