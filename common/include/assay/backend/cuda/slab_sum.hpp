#pragma once

// A whole view's sum in Order::reproducible where its slabs are interleaved, as in LayoutLeft.
// Threads along x take neighbouring slabs, and those along y share the lanes of one.

#include <assay/backend/cuda/interleaved_sums.hpp>
#include <assay/detail/slab_windows.hpp>

namespace assay::backend::cuda {

inline constexpr int slab_members = 4;
inline constexpr int slab_lanes = sum_lanes / slab_members;
inline constexpr int slab_blocks_per_multiprocessor = 3;

/// All threads pass through the same places of their slabs at the same time, a block's length in
/// each round. So a round adds the end of one block and the start of the next. The lanes are
/// rotated by the block's start, which changes nothing when they are folded in halves.
template <class T, class Term, class Out>
__global__ void __launch_bounds__(sum_threads, slab_blocks_per_multiprocessor)
    slabs_kernel(const Term term, const detail::SlabWindows windows, const Partials<T> partials,
                 const Out out) {
  const Index task = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const detail::SlabWindow window = windows.of(task % windows.slabs, task / windows.slabs);
  let_follower_start();
  const auto last_in_view =
      static_cast<int>(detail::lesser(windows.terms - 1 - window.origin, window.end + sum_lanes));
  T ending[slab_lanes];
  T starting[slab_lanes];
#pragma unroll
  for (T& lane : starting) lane = detail::zero<T>();
  for (int round = 0; round <= windows.blocks; ++round) {
#pragma unroll
    for (int i = 0; i < slab_lanes; ++i) {
      ending[i] = starting[i];
      starting[i] = detail::zero<T>();
    }
    const int boundary = round * sum_block + window.begin;
    const int stop = ::min((round + 1) * sum_block, window.end);
    const int ending_stop = ::min(boundary, stop);
#pragma unroll 1
    for (int place = round * sum_block + threadIdx.y; place < stop; place += sum_lanes) {
      // Terms before the window go to a block that is not stored. Loads that need no branch are
      // in flight together, so those past its end are made too, within the view.
      T terms[slab_lanes];
#pragma unroll
      for (int i = 0; i < slab_lanes; ++i) {
        terms[i] = term(window.origin + ::min(place + i * slab_members, last_in_view));
      }
#pragma unroll
      for (int i = 0; i < slab_lanes; ++i) {
        if constexpr (!detail::is_stored<Term>) detail::keep_rounded(terms[i]);
        const int k = place + i * slab_members;
        if (k < ending_stop) detail::add_to(ending[i], terms[i]);
        if (k >= boundary && k < stop) detail::add_to(starting[i], terms[i]);
      }
    }
    __syncthreads();  // The last round's fold has ended.
    const T sum = fold_members<slab_members, sum_threads>(detail::fold_halves<slab_lanes>(ending));
    if (const int start = boundary - sum_block;
        threadIdx.y == 0 && round > 0 && start < window.end) {
      partials.store(0, static_cast<unsigned>((window.origin + start) / sum_block), sum, out);
    }
  }
}

/// `row` is a whole view with interleaved slabs of at least a block.
template <class T, class Term, class Out>
void sum_slabs(const Kokkos::Cuda& exec, const detail::OneRow<Term>& row, const Out& out) {
  const dim3 threads(sum_threads / slab_members, slab_members);
  const Index blocks = detail::ceil_div(row.length, sum_block);
  // Neighbouring windows both fetch the round between them, so there are only as many as the device
  // can work on at once.
  const Index slab_length = row.term.interleaved_slab_length();
  const Index resident_tasks = Index{exec.cuda_device_prop().multiProcessorCount} *
                               slab_blocks_per_multiprocessor * threads.x;
  const Index per_slab = std::max<Index>(1, resident_tasks / (row.length / slab_length));
  constexpr Index longest_window = 1 << 16;  // Its terms are counted in an int.
  const detail::SlabWindows windows(
      row.length, slab_length,
      detail::lesser(detail::ceil_div(slab_length, per_slab * sum_block), longest_window));
  sum_in_parts<T>(exec, 1, blocks, out, [&](const Partials<T>& partials) {
    launch("assay::sum", exec, slabs_kernel<T, Term, Out>,
           detail::ceil_div(windows.slabs * windows.per_slab, threads.x), threads, row.term,
           windows, partials, out);
  });
}

}  // namespace assay::backend::cuda
