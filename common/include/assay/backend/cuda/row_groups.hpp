#pragma once

// Scans of a matrix's rows with the grouping of ScanShape, in one pass, at any width and in either
// layout. A warp takes a patch: one group of a long row, or as many short rows as it has runs for.
// A row's earlier groups have lower numbers, so scan_chain.hpp's argument for forward progress
// holds.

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
  Index first_row, first_column;
  int group;  ///< Of its row.
  int rows, columns;
};

template <class T>
struct RowPatches {
  using Shape = detail::ScanShape<T>;

  Index rows, length;
  /// Whether a row's groups are numbered one after the other. If not, they lie so far apart that
  /// they seldom wait for one another.
  bool keeps_rows_together;
  int runs_per_row =
      static_cast<int>(detail::lesser(detail::ceil_div(length, Shape::run), Shape::runs_per_group));
  int rows_per_patch = Shape::runs_per_group / runs_per_row;
  Index groups = detail::ceil_div(length, Shape::group);
  Index bands = detail::ceil_div(rows, rows_per_patch);
  detail::Divisor<> by_faster{static_cast<std::uint64_t>(keeps_rows_together ? groups : bands)};
  detail::Divisor<std::uint32_t> by_pitch{static_cast<std::uint32_t>(pitch())};

  /// Of a patch's rows in shared memory. Each starts a run.
  [[nodiscard]] __host__ __device__ int pitch() const { return runs_per_row * Shape::run; }

  /// Those past the last have no rows.
  __device__ RowPatch operator[](Index number) const {
    const auto slower = static_cast<Index>(by_faster.quotient(number));
    const Index group = keeps_rows_together ? number - slower * groups : slower;
    const Index first_row =
        (keeps_rows_together ? slower : number - slower * bands) * rows_per_patch;
    const Index first_column = group * Shape::group;
    return {first_row, first_column, static_cast<int>(group),
            number < bands * groups
                ? static_cast<int>(detail::lesser(rows - first_row, rows_per_patch))
                : 0,
            static_cast<int>(detail::lesser(length - first_column, Shape::group))};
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
  __device__ __forceinline__ void for_each(const RowPatches<T>& patches, Index first_patch,
                                           const detail::RowsOf<Elements>& matrix, const Use& use) {
    const bool is_across = !std::is_pointer_v<Elements> && matrix.row_stride == 1;
    const int own = is_across ? threadIdx.x % Patches : threadIdx.x / warp_threads;
    const int member = is_across ? threadIdx.x / Patches : threadIdx.x % warp_threads;
    const RowPatch patch = patches[first_patch + own];
    if (patch.rows == 0) return;
    const detail::RowsOf<Elements> corner{matrix[patch.first_row] + patch.first_column,
                                          matrix.row_stride};
    T* const staged = of_warp(own);
    if (patches.rows_per_patch == 1) {
#pragma unroll
      for (int step = 0; step < Shape::group; step += warp_threads) {
        const int place = step + member;
        if (place < patch.columns) use(staged[place], corner.first[place]);
      }
      return;
    }
#pragma unroll 6
    for (int place = member; place < patch.rows * patches.pitch(); place += warp_threads) {
      const auto row = static_cast<int>(patches.by_pitch.quotient(place));
      const int column = place - row * patches.pitch();
      if (column < patch.columns) use(staged[place], corner[row][column]);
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
    row_groups_kernel(const Scans scans, const RowPatches<T> patches, const ScanChain<T> chain) {
  using Shape = detail::ScanShape<T>;
  using Carry = detail::Carry<T>;
  extern __shared__ uint4 shared_memory[];
  auto& staged = *reinterpret_cast<StagedPatches<T, Patches>*>(shared_memory);
  __shared__ Ticket drawn;
  const int lane = threadIdx.x % warp_threads;
  const int warp = threadIdx.x / warp_threads;
  Ticket ticket{blockIdx.x, 0};
  if (patches.groups > 1) {
    if (threadIdx.x == 0) drawn = draw_ticket(chain.counter);
    __syncthreads();
    ticket = drawn;
  }
  const Index first_patch = Index{ticket.tile} * Patches;
  staged.for_each(patches, first_patch, scans.in,
                  [](T& to, const auto& from) { fetch_to_shared(to, from); });
  __pipeline_commit();
  constexpr Index few_rows = 256, patches_ahead = scan_prefetch_tiles * usual_patches;
  if (patches.groups > 1 && patches.rows < few_rows) {
    // With few rows, blocks wait for their neighbours, and issue no loads meanwhile.
    staged.for_each(patches, first_patch + patches_ahead, scans.in,
                    [](T& /*staged*/, const auto& later) { prefetch_to_l2(&later); });
  }
  const RowPatch patch = patches[first_patch + warp];
  RowLookback<T> lookback(
      chain.tile_totals + patch.first_row * mailboxes_per_row<T>(patches.groups),
      static_cast<int>(patches.groups), patch.rows > 0 ? patch.group : 0, ticket.tag, lane);
  __pipeline_wait_prior(0);
  __syncthreads();

  if (patch.rows > 0) {
    const auto problem = scans[0];
    const int run_in_row = lane % patches.runs_per_row;
    const int count = lane / patches.runs_per_row < patch.rows
                          ? ::min(patch.columns - run_in_row * Shape::run, Shape::run)
                          : 0;
    constexpr detail::Unrolled<Shape::run> whole_run;
    T* const run = staged.of_warp(warp) + lane * Shape::run;
    // Only a whole run has a later one that needs its total.
    const T run_total =
        count == Shape::run ? problem.total_of_run(run, whole_run) : *staged.of_warp(warp);
    Carry earlier_runs;
#pragma unroll 8
    for (int i = 0; i < patches.runs_per_row - 1; ++i) {
      const T earlier = from_lane(run_total, lane - run_in_row + i);
      if (i < run_in_row && count > 0) problem.append(earlier_runs, earlier);
    }
    Carry before_group;
    if (patches.groups > 1) {
      before_group = lookback.exchange(
          problem, from_lane(problem.join(earlier_runs, run_total), warp_threads - 1));
    }
    __syncwarp();
    const Carry before_run = problem.join(before_group, earlier_runs);
    const auto write = [run](int i, const T& result) { run[i] = result; };
    if (count == Shape::run) {
      problem.scan_run(run, whole_run, before_run, write);
    } else if (count > 0) {
      problem.scan_run(run, count, before_run, write);
    }
  }
  __syncthreads();
  staged.for_each(patches, first_patch, scans.out, [](const T& from, T& to) { to = from; });
}

template <int Patches, class Scans>
void scan_rows_in_groups(const Kokkos::Cuda& exec, const Scans& scans) {
  using T = typename Scans::Problem::Value;
  // A row's last group may be nearly empty. Among few, that matters more than the waits.
  constexpr Index most_together = 4 * detail::ScanShape<T>::group;
  const RowPatches<T> patches{scans.rows, scans.length,
                              scans.in.row_stride != 1 && scans.length <= most_together};
  with_chain<T>(
      exec, scans.rows * mailboxes_per_row<T>(patches.groups), 0, [&](const ScanChain<T>& chain) {
        launch_with_shared_memory(sizeof(StagedPatches<T, Patches>), "assay::row_scans", exec,
                                  row_groups_kernel<Patches, Scans>,
                                  detail::ceil_div(patches.bands * patches.groups, Patches),
                                  Patches * warp_threads, scans, patches, chain);
      });
}

}  // namespace assay::backend::cuda
