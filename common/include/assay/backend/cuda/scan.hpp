#pragma once

// A scan in one kernel that reads and writes each element once. A tile waits in shared memory, not
// in registers, until the earlier totals arrive: that keeps enough tiles on each multiprocessor
// for some always to be loading.

#include <assay/backend/cuda/launch.hpp>
#include <assay/backend/cuda/scan_io.hpp>
#include <assay/backend/cuda/scan_lookback.hpp>

#include <cstdint>

namespace assay::backend::cuda {

/// Blocks that wait for their neighbours issue no loads, so each asks for the input this far ahead,
/// which keeps the memory busy. Much further, and the L2 cache drops it before it is used.
inline constexpr int scan_prefetch_tiles = 128;

/// A block holds its tile and a few totals in 48 KiB. Values of 63 to 68 bytes have runs of three,
/// and so larger tiles than those of 128 bytes. Still larger values would spill registers.
template <class T>
inline constexpr bool scan_fits_shared_memory =
    sizeof(T) <= 128 && sizeof(T) * (detail::ScanShape<T>::tile + 16) <= 48 << 10;

/// Scans a run of signed integers, which starts at element `first`, in place. It branches only
/// once, on the signs of all steps together, since an overflow is rare.
template <class Problem, class T>
__device__ void scan_watched_run(const Problem& problem, Index first, T* run,
                                 const detail::Carry<T>& before_run) {
  // Places past the end hold copies of the last element, and their sums are no results.
  const Index steps_left = problem.size - (Problem::exclusive ? 1 : 0) - first;
  const auto steps =
      static_cast<int>(::max(Index{0}, detail::lesser(steps_left, Index{Problem::Shape::run})));
  T before = before_run.present ? before_run.value : T{0};
  bool has_overflowed = false;
#pragma unroll
  for (int i = 0; i < Problem::Shape::run; ++i) {
    const T term = run[i];
    const T after = problem.join(before, term);
    has_overflowed |= (i < steps) & detail::has_wrapped(before, term, after);
    run[i] = Problem::exclusive ? before : after;
    before = after;
  }
  if (has_overflowed) problem.op.misfits.report();
}

template <class Problem, class T = typename Problem::Value>
__global__ void __launch_bounds__(Problem::Shape::groups_per_tile* warp_threads)
    scan_kernel(const Problem problem, const ScanChain<T> chain) {
  using Shape = typename Problem::Shape;
  using Carry = detail::Carry<T>;
  __shared__ Uninitialized<T, Shape::tile> tile;
  __shared__ Uninitialized<T, Shape::groups_per_tile> group_totals;
  __shared__ Lookback<Problem> lookback;
  __shared__ Ticket drawn;

  const int lane = threadIdx.x % warp_threads;
  const int warp = threadIdx.x / warp_threads;
  if (threadIdx.x == 0) drawn = draw_ticket(chain.counter);
  // The block's number is nearly its ticket, and is known sooner.
  if (lane == 1) {
    prefetch_group(problem,
                   (Index{blockIdx.x} + scan_prefetch_tiles) * Shape::tile + warp * Shape::group);
  }
  __syncthreads();
  const Ticket ticket = drawn;

  const Index first = Index{ticket.tile} * Shape::tile + warp * Shape::group;
  T* const group = &tile[warp * Shape::group];
  T* const run = group + lane * Shape::run;
  load_group(problem, first, lane, group);

  constexpr detail::Unrolled<Shape::run> whole_run;
  const T run_total = problem.total_of_run(run, whole_run);
  const Carry earlier_runs = earlier_lanes(problem, lane, run_total);
  if (lane == warp_threads - 1) group_totals[warp] = problem.join(earlier_runs, run_total);
  __syncthreads();

  const auto tile_total = [&] {
    return problem.total_of_run(group_totals.data(), detail::Unrolled<Shape::groups_per_tile>());
  };
  if (threadIdx.x == 0) chain.tile_totals[ticket.tile].post(tile_total(), ticket.tag);
  lookback.gather(problem, chain, ticket, warp, lane, run_total);
  Carry earlier_groups;
  for (int i = 0; i < warp; ++i) problem.append(earlier_groups, group_totals[i]);
  __syncthreads();

  const Carry before_tile = lookback.before_tile(problem, chain, ticket, tile_total);
  const Carry before_run = problem.join(problem.join(before_tile, earlier_groups), earlier_runs);
  if constexpr (Problem::is_watched) {
    scan_watched_run(problem, first + lane * Shape::run, run, before_run);
  } else {
    problem.scan_run(run, whole_run, before_run,
                     [run](int i, const T& result) { run[i] = result; });
  }
  store_group(problem, first, lane, group);
}

template <class Problem>
void scan(const Kokkos::Cuda& exec, const Problem& problem) {
  using T = typename Problem::Value;
  using Shape = typename Problem::Shape;
  const Index tiles = problem.tiles();
  with_chain<T>(exec, tiles, detail::ceil_div(tiles, Shape::tiles_per_batch),
                [&](const ScanChain<T>& chain) {
                  launch("assay::scan", exec, scan_kernel<Problem>, tiles,
                         Shape::groups_per_tile * warp_threads, problem, chain);
                });
}

}  // namespace assay::backend::cuda
