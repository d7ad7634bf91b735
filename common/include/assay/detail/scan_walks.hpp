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

/// What comes before a run. Advancing it through the runs in order gives the four outer loops of
/// ScanShape.
template <class T>
class RunPrefix {
  using Shape = ScanShape<T>;

 public:
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION const Carry<T>& before_run() const {
    return before_run_;
  }

  /// Takes the total of the whole run that ends before `end`.
  template <class Problem>
  KOKKOS_FORCEINLINE_FUNCTION void pass(const Problem& problem, Index end, const T& total) {
    problem.append(runs_, total);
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

 private:
  TilePrefix<T> tiles_;
  Carry<T> groups_;  ///< The whole ones of the current tile.
  Carry<T> runs_;    ///< The whole ones of the current group.
  Carry<T> before_run_;
};

/// With the grouping of ScanShape.
template <class T>
class WalkInRuns {
 public:
  template <class Problem>
  KOKKOS_FORCEINLINE_FUNCTION T next(const Problem& problem, Index i, const T& value) {
    if (values_in_run_ == ScanShape<T>::run) {
      prefix_.pass(problem, i, run_.value);
      run_ = {};
      values_in_run_ = 0;
    }
    ++values_in_run_;
    problem.append(run_, value);
    return problem.join(prefix_.before_run(), run_.value);
  }

 private:
  RunPrefix<T> prefix_;
  Carry<T> run_;
  int values_in_run_ = 0;
};

template <Order O, class T>
using WalkFor = std::conditional_t<O == Order::reproducible && !ignores_grouping<T>, WalkInRuns<T>,
                                   WalkInOneChain<T>>;

}  // namespace assay::detail
