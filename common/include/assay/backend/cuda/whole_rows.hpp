#pragma once

// Scans of a matrix's rows with the grouping of ScanShape, where a row has at most a tile. A block
// holds as many whole rows as make about a tile, so it waits for no other block.

#include <assay/backend/cuda/launch.hpp>
#include <assay/backend/cuda/scan_io.hpp>
#include <assay/detail/divisor.hpp>
#include <assay/detail/elements.hpp>

#include <algorithm>

namespace assay::backend::cuda {

inline constexpr int whole_row_threads = 256;

/// So many tiles fill the shared memory of a multiprocessor.
inline constexpr int whole_row_blocks = 6;

/// How the rows of a block lie in its shared memory, which has the totals of their runs after them.
template <class T>
struct WholeRows {
  using Shape = detail::ScanShape<T>;
  using Divisor = detail::Divisor<std::uint32_t>;

  int length;
  /// Whether neighbours in memory belong to neighbouring rows.
  bool is_across;
  /// Odd, as a run is, which spreads the threads over the banks.
  int pitch = length | 1;
  int runs_per_row = static_cast<int>(detail::ceil_div(length, Shape::run));
  int totals_per_row = runs_per_row > 1 ? runs_per_row : 0;
  int rows = rows_that_fit();
  Divisor by_faster{static_cast<std::uint32_t>(is_across ? rows : length)};
  Divisor by_runs{static_cast<std::uint32_t>(runs_per_row)};

  [[nodiscard]] int rows_that_fit() const {
    const int most = std::max(1, Shape::tile / (pitch + totals_per_row));
    // Across rows, a block should read whole sectors.
    constexpr int per_sector = static_cast<int>(detail::ceil_div(32, sizeof(T)));
    return is_across && most > per_sector ? most / per_sector * per_sector : most;
  }

  [[nodiscard]] std::size_t shared_bytes() const {
    return sizeof(T) * rows * (pitch + totals_per_row);
  }

  /// Calls `use(staged, element)` for this thread's share of `count` rows. Neighbouring threads get
  /// neighbours in the matrix's memory.
  template <class Elements, class Use>
  __device__ __forceinline__ void for_each(T* staged, const detail::RowsOf<Elements>& matrix,
                                           Index first_row, int count, const Use& use) const {
    const detail::RowsOf<Elements> own{matrix[first_row], matrix.row_stride};
#pragma unroll 6
    for (int place = threadIdx.x; place < rows * length; place += whole_row_threads) {
      const auto slower = static_cast<int>(by_faster.quotient(place));
      const int row = is_across ? place - slower * rows : slower;
      const int column = is_across ? slower : place - slower * length;
      if (row < count) use(staged[row * pitch + column], own[row][column]);
    }
  }
};

/// Sets each run's place in `totals` to the total of its group up to there. A row's last run has no
/// later one that needs it.
template <class Problem, class T>
__device__ __forceinline__ void total_runs(const Problem& problem, const WholeRows<T>& held,
                                           int rows, const T* staged, T* totals) {
  using Shape = detail::ScanShape<T>;
  for (int task = threadIdx.x; task < rows * held.runs_per_row; task += whole_row_threads) {
    const auto row = static_cast<int>(held.by_runs.quotient(task));
    const int run = task - row * held.runs_per_row;
    if (run + 1 == held.runs_per_row) continue;
    totals[task] = problem.total_of_run(staged + row * held.pitch + run * Shape::run,
                                        detail::Unrolled<Shape::run>());
  }
  __syncthreads();
  if (held.runs_per_row == 2) return;
  const int groups = (held.runs_per_row - 2) / Shape::runs_per_group + 1;
  for (int task = threadIdx.x; task < rows * groups; task += whole_row_threads) {
    const int first = task % groups * Shape::runs_per_group;
    T* const of_group = totals + task / groups * held.runs_per_row + first;
    const int count = ::min(held.runs_per_row - 1 - first, Shape::runs_per_group);
    T running = of_group[0];
#pragma unroll 4
    for (int run = 1; run < count; ++run)
      of_group[run] = running = problem.join(running, of_group[run]);
  }
  __syncthreads();
}

template <class Scans, class T = typename Scans::Problem::Value>
__global__ void __launch_bounds__(whole_row_threads, whole_row_blocks)
    whole_rows_kernel(const Scans scans, const WholeRows<T> held) {
  using Shape = detail::ScanShape<T>;
  extern __shared__ uint4 shared_memory[];
  T* const staged = reinterpret_cast<T*>(shared_memory);
  T* const totals = staged + held.rows * held.pitch;
  const Index first_row = Index{blockIdx.x} * held.rows;
  const auto rows = static_cast<int>(detail::lesser(scans.rows - first_row, held.rows));
  held.for_each(staged, scans.in, first_row, rows,
                [](T& to, const auto& from) { fetch_to_shared(to, from); });
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();

  const auto problem = scans[0];
  if (held.runs_per_row > 1) total_runs(problem, held, rows, staged, totals);
  for (int task = threadIdx.x; task < rows * held.runs_per_row; task += whole_row_threads) {
    const auto row = static_cast<int>(held.by_runs.quotient(task));
    const int run = task - row * held.runs_per_row;
    detail::Carry<T> before;
    for (int end = Shape::runs_per_group; end <= run; end += Shape::runs_per_group)
      problem.append(before, totals[task - run + end - 1]);
    if (run % Shape::runs_per_group > 0) problem.append(before, totals[task - 1]);
    scan_staged_run(problem, staged + row * held.pitch + run * Shape::run,
                    held.length - run * Shape::run, before);
  }
  __syncthreads();
  held.for_each(staged, scans.out, first_row, rows, [](const T& from, T& to) { to = from; });
}

template <class Scans>
void scan_whole_rows(const Kokkos::Cuda& exec, const Scans& scans, bool is_interleaved) {
  const WholeRows<typename Scans::Problem::Value> held{static_cast<int>(scans.length),
                                                       is_interleaved};
  launch_with_shared_memory(held.shared_bytes(), "assay::row_scans", exec, whole_rows_kernel<Scans>,
                            detail::ceil_div(scans.rows, held.rows), whole_row_threads, scans,
                            held);
}

}  // namespace assay::backend::cuda
