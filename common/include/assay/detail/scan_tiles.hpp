#pragma once

// The nested loops of ScanShape, as one thread runs them.

#include <assay/detail/scan_problem.hpp>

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

/// Calls `do_run(first, count, before)`, which returns a run's total, for each run of a tile, and
/// returns the tile's total.
template <class Problem, class DoRun, class T = typename Problem::Value>
KOKKOS_FORCEINLINE_FUNCTION T for_each_run(const Problem& problem, Index tile,
                                           const Carry<T>& before_tile, const DoRun& do_run) {
  using Shape = typename Problem::Shape;
  const Index tile_end = lesser((tile + 1) * Shape::tile, problem.size);
  Carry<T> groups;
  for (Index first = tile * Shape::tile; first < tile_end;) {
    const Index group_end = lesser(first + Shape::group, tile_end);
    const Carry<T> before_group = problem.join(before_tile, groups);
    Carry<T> runs;
    for (; first + Shape::run <= group_end; first += Shape::run) {
      problem.append(runs, do_run(first, Unrolled<Shape::run>(), problem.join(before_group, runs)));
    }
    if (first < group_end) {
      const auto rest = static_cast<int>((group_end - first) % Shape::run);
      problem.append(runs, do_run(first, rest, problem.join(before_group, runs)));
      first = group_end;
    }
    problem.append(groups, runs.value);
  }
  return groups.value;
}

/// How a thread writes results, and what it does between runs: by default, nothing special.
struct PlainAccess {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void write(T& to, const T& value) const {
    to = value;
  }
  KOKKOS_FORCEINLINE_FUNCTION void on_total_run() const {}
  KOKKOS_FORCEINLINE_FUNCTION void on_scan_run() const {}
};

// The two functions below copy their arguments, so that no store to the output can alias them.

template <class Problem, class Access, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] KOKKOS_FUNCTION T total_of_tile(const Problem problem, Index tile,
                                                                Access& shared_access) {
  Access access = shared_access;
  const T total =
      for_each_run(problem, tile, Carry<T>(), [&](Index first, auto count, const Carry<T>&) {
        access.on_total_run();
        return problem.total_of_run(problem.in + first, count);
      });
  shared_access = access;
  return total;
}

template <class Problem, class Access, class T = typename Problem::Value>
[[gnu::flatten, gnu::noinline]] KOKKOS_FUNCTION T scan_tile(const Problem problem, Index tile,
                                                            const Carry<T> before_tile,
                                                            Access& shared_access) {
  Access access = shared_access;
  const T total = for_each_run(
      problem, tile, before_tile, [&](Index first, auto count, const Carry<T>& before) {
        access.on_scan_run();
        const auto out = problem.out + first;
        return problem.scan_run(problem.in + first, count, before,
                                [&](int i, const T& result) { access.write(out[i], result); });
      });
  shared_access = access;
  return total;
}

}  // namespace assay::detail
