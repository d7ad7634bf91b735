#pragma once

// Inclusive scans that are given their values one by one, and so can pause anywhere.

#include <assay/detail/order.hpp>
#include <assay/detail/scan_tiles.hpp>

#include <type_traits>

namespace assay::detail {

/// From left to right.
template <class T>
class WalkInOneChain {
 public:
  /// The result at `i`, which counts up from 0.
  template <class Problem>
  KOKKOS_FORCEINLINE_FUNCTION T next(const Problem& problem, Index /*i*/, const T& value) {
    problem.append(earlier_, value);
    return earlier_.value;
  }

 private:
  Carry<T> earlier_;
};

/// With the grouping of ScanShape.
template <class T>
class WalkInRuns {
  using Shape = ScanShape<T>;

 public:
  template <class Problem>
  KOKKOS_FORCEINLINE_FUNCTION T next(const Problem& problem, Index i, const T& value) {
    if (values_in_run_ == Shape::run) close_run(problem, i);
    ++values_in_run_;
    problem.append(run_, value);
    return problem.join(before_run_, run_.value);
  }

 private:
  template <class Problem>
  KOKKOS_FORCEINLINE_FUNCTION void close_run(const Problem& problem, Index end) {
    problem.append(runs_, run_.value);
    run_ = {};
    values_in_run_ = 0;
    if (end % Shape::group == 0) {
      problem.append(groups_, runs_.value);
      runs_ = {};
      if (end % Shape::tile == 0) {
        tiles_.pass(problem, end / Shape::tile - 1, groups_.value);
        groups_ = {};
      }
    }
    before_run_ = problem.join(problem.join(tiles_.joined(problem), groups_), runs_);
  }

  TilePrefix<T> tiles_;
  Carry<T> groups_;  ///< The whole ones of the current tile.
  Carry<T> runs_;    ///< The whole ones of the current group.
  Carry<T> before_run_;
  Carry<T> run_;
  int values_in_run_ = 0;
};

template <Order O, class T>
using WalkFor = std::conditional_t<O == Order::reproducible && !ignores_grouping<T>, WalkInRuns<T>,
                                   WalkInOneChain<T>>;

}  // namespace assay::detail
