#pragma once

// Scans of a matrix's long rows with the grouping of ScanShape, in one pass, in either layout. A
// warp takes a patch: one group of a row. A row's earlier groups have lower numbers, so
// scan_chain.hpp's argument for forward progress holds.

#include <assay/backend/cuda/row_lookback.hpp>
#include <assay/backend/cuda/scan.hpp>
#include <assay/detail/divisor.hpp>

namespace assay::backend::cuda {

/// In a block. Where columns are contiguous, it takes more to read whole cache lines.
inline constexpr int usual_patches = 8;
inline constexpr int interleaved_patches = 16;

/// With more on a multiprocessor, they spill registers.
inline constexpr int resident_patches = 32;

struct RowPatch {
  Index row;
  int group;
  int columns;  ///< 0 for a patch that does not exist.
};

/// Numbers the patches row by row within each group, so that the groups of one row lie far apart,
/// and seldom wait for one another.
template <class T, int Patches>
struct RowPatches {
  using Shape = detail::ScanShape<T>;

  Index rows, length;
  bool is_interleaved;
  /// So many neighbouring patches are neighbours in an interleaved matrix.
  int abreast = is_interleaved && 2 * rows <= Patches ? static_cast<int>(rows) : Patches;
  int per_block = Patches / abreast * abreast;
  Index groups = detail::ceil_div(length, Shape::group);
  detail::Divisor<> by_rows{static_cast<std::uint64_t>(rows)};

  /// The patch at a place in a block.
  __device__ RowPatch at(Index block, int place) const {
    const Index number = block * per_block + place;
    const auto group = static_cast<Index>(by_rows.quotient(number));
    if (place >= per_block || group >= groups) return {0, 0, 0};
    return {number - group * rows, static_cast<int>(group),
            static_cast<int>(detail::lesser(length - group * Shape::group, Shape::group))};
  }
};

/// A block's patches in shared memory.
template <class T, int Patches>
class StagedPatches {
  using Shape = detail::ScanShape<T>;

 public:
  __device__ T* of_warp(int warp) { return &values_[warp * patch_pitch]; }

  /// Calls `use(staged, element)` for this thread's share of the elements of the block's patches.
  /// Neighbouring threads get neighbours in the matrix's memory.
  template <class Elements, class Use>
  __device__ __forceinline__ void for_each(const RowPatches<T, Patches>& patches, Index block,
                                           const detail::RowsOf<Elements>& matrix, const Use& use) {
    const int abreast =
        !std::is_pointer_v<Elements> && matrix.row_stride == 1 ? patches.abreast : 1;
    const int line = threadIdx.x / abreast;
    const int own = line / warp_threads * abreast + threadIdx.x % abreast;
    const int member = line % warp_threads;
    const RowPatch patch = patches.at(block, own);
    if (patch.columns == 0) return;
    const Elements elements = matrix[patch.row] + Index{patch.group} * Shape::group;
    T* const staged = of_warp(own);
#pragma unroll
    for (int step = 0; step < Shape::group; step += warp_threads) {
      const int place = step + member;
      if (place < patch.columns) use(staged[place], elements[place]);
    }
  }

 private:
  /// The same places of the patches lie in different banks.
  static constexpr int patch_pitch =
      Shape::group + static_cast<int>(detail::ceil_div(128 / Patches, sizeof(T)));

  Uninitialized<T, Patches * patch_pitch> values_;
};

template <int Patches, class Scans, class T = typename Scans::Problem::Value>
__global__ void __launch_bounds__(Patches* warp_threads, resident_patches / Patches)
    row_groups_kernel(const Scans scans, const RowPatches<T, Patches> patches,
                      const ScanChain<T> chain) {
  using Shape = detail::ScanShape<T>;
  using Carry = detail::Carry<T>;
  extern __shared__ uint4 shared_memory[];
  auto& staged = *reinterpret_cast<StagedPatches<T, Patches>*>(shared_memory);
  __shared__ Ticket drawn;
  const int lane = threadIdx.x % warp_threads;
  const int warp = threadIdx.x / warp_threads;
  if (threadIdx.x == 0) drawn = draw_ticket(chain.counter);
  __syncthreads();
  const Ticket ticket = drawn;
  staged.for_each(patches, ticket.tile, scans.in,
                  [](T& to, const auto& from) { fetch_to_shared(to, from); });
  __pipeline_commit();
  constexpr Index few_rows = 256, blocks_ahead = scan_prefetch_tiles * usual_patches / Patches;
  if (patches.rows < few_rows) {
    // With few rows, blocks wait for their neighbours, and issue no loads meanwhile.
    staged.for_each(patches, ticket.tile + blocks_ahead, scans.in,
                    [](T& /*staged*/, const auto& later) { prefetch_to_l2(&later); });
  }
  const RowPatch patch = patches.at(ticket.tile, warp);
  RowLookback<T> lookback(chain.tile_totals + patch.row * mailboxes_per_row<T>(patches.groups),
                          static_cast<int>(patches.groups), patch.group, ticket.tag, lane);
  __pipeline_wait_prior(0);
  __syncthreads();

  if (patch.columns > 0) {
    const auto problem = scans[0];
    const int left = patch.columns - lane * Shape::run;
    T* const run = staged.of_warp(warp) + lane * Shape::run;
    // Only a whole run has a later one that needs its total.
    const T run_total = left >= Shape::run
                            ? problem.total_of_run(run, detail::Unrolled<Shape::run>())
                            : *staged.of_warp(warp);
    Carry earlier_runs;
#pragma unroll 8
    for (int i = 0; i < warp_threads - 1; ++i) {
      const T earlier = from_lane(run_total, i);
      if (i < lane && left > 0) problem.append(earlier_runs, earlier);
    }
    const Carry before_group = lookback.exchange(
        problem, from_lane(problem.join(earlier_runs, run_total), warp_threads - 1));
    __syncwarp();
    scan_staged_run(problem, run, left, problem.join(before_group, earlier_runs));
  }
  __syncthreads();
  staged.for_each(patches, ticket.tile, scans.out, [](const T& from, T& to) { to = from; });
}

template <int Patches, class Scans>
void scan_rows_in_groups(const Kokkos::Cuda& exec, const Scans& scans) {
  using T = typename Scans::Problem::Value;
  const RowPatches<T, Patches> patches{scans.rows, scans.length, scans.in.row_stride == 1};
  with_chain<T>(
      exec, scans.rows * mailboxes_per_row<T>(patches.groups), 0, [&](const ScanChain<T>& chain) {
        launch_with_shared_memory(sizeof(StagedPatches<T, Patches>), "assay::row_scans", exec,
                                  row_groups_kernel<Patches, Scans>,
                                  detail::ceil_div(scans.rows * patches.groups, patches.per_block),
                                  Patches * warp_threads, scans, patches, chain);
      });
}

}  // namespace assay::backend::cuda
