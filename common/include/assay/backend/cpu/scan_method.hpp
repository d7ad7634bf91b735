#pragma once

// The choice of how a thread goes through the whole stretches of a long scan.

#include <assay/backend/cpu/scan_access.hpp>
#include <assay/backend/cpu/scan_in_vectors.hpp>
#include <assay/detail/order.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace assay::backend::cpu {

enum class ScanMethod {
  tile_by_tile,  ///< With the grouping of Order::reproducible.
  side_by_side,  ///< For floating-point values.
  in_vectors,    ///< For the problems that fit vectors.
};

/// Vectors pay only if the compiler has made vector instructions of the operator. Otherwise they
/// take 2 to 15 times as long, and nothing but a trial tells which it is. This one scans the start
/// of the input into memory of its own.
template <class Problem, class T = typename Problem::Value>
bool vectors_pay(Problem problem) {
  constexpr Index tile = Problem::Shape::tile;
  // A core that has not used its wide registers for a while is slow with them at first.
  constexpr double trial_seconds = 0.002;
  constexpr int fewest_turns = 2;
  // Wide stores gain more on the way to main memory than they do in this trial.
  constexpr double allowance = 1.6;

  std::vector<T> results((1 + tiles_side_by_side) * tile);
  problem.out = results.data();
  [[maybe_unused]] int overflows_of_trial = 0;  // Its sums start from made-up values.
  if constexpr (Problem::is_watched) problem.op.misfits.found = &overflows_of_trial;
  OfTiles<T> before;
  for (int t = 0; t < tiles_side_by_side; ++t) before[t] = problem.read((1 + t) * tile - 1);

  double in_vectors = std::numeric_limits<double>::max();
  double in_scalars = in_vectors;
  const Kokkos::Timer trial;
  for (int turn = 0; turn < fewest_turns || trial.seconds() < trial_seconds; ++turn) {
    Kokkos::Timer timer;
    VectorScan<Problem>::scan(problem, 1, before, CachingAccess());
    in_vectors = std::min(in_vectors, timer.seconds());
    timer.reset();
    scan_side_by_side(problem, 1, before, CachingAccess());
    in_scalars = std::min(in_scalars, timer.seconds());
  }
  return in_vectors < allowance * in_scalars;
}

/// For a problem of the same type, the answer stays the same until the process ends.
template <class Problem, class T = typename Problem::Value>
ScanMethod scan_method_for([[maybe_unused]] const Problem& problem, Order order) {
  if (order != Order::fast && !detail::ignores_grouping<T>) return ScanMethod::tile_by_tile;
  if constexpr (fits_vectors<Problem>) {
    // A problem with fewer tiles has no whole stretch after its first.
    if (problem.tiles() > 2 * tiles_side_by_side && has_avx2()) {
      static const bool pays = vectors_pay(problem);
      if (pays) return ScanMethod::in_vectors;
    }
  }
  return std::is_floating_point_v<T> ? ScanMethod::side_by_side : ScanMethod::tile_by_tile;
}

}  // namespace assay::backend::cpu
