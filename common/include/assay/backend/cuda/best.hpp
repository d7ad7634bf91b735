#pragma once

#include <assay/backend/cuda/device.hpp>
#include <assay/detail/best.hpp>

namespace assay::backend::cuda {

/// A warp finds the BestAt of a whole block of terms. A place takes as long to compute as a term,
/// so only the winners get theirs.
template <class T, class Term>
__device__ __forceinline__ T whole_block_best(const Term& candidates, Index first) {
  using Ranks = typename T::Ranks;
  constexpr int loads = 8;
  first += threadIdx.x % warp_threads;
  T best = detail::zero<T>();
#pragma unroll 1
  for (int done = 0; done < detail::sum_block / warp_threads; done += loads) {
    typename Ranks::Rank ranks[loads];
    detail::Best<typename T::Value, T::is_least> of_all{best.rank};
#pragma unroll
    for (int i = 0; i < loads; ++i)
      ranks[i] = Ranks::rank_of(candidates.term(first + (done + i) * warp_threads));
#pragma unroll
    for (const auto& rank : ranks) Ranks::join(of_all.rank, rank);
    const auto winning = Ranks::with_nans_alike(fold_across<warp_threads>(of_all).rank);
    unsigned winners = 0;
#pragma unroll
    for (int i = 0; i < loads; ++i) winners |= unsigned{Ranks::ties(winning, ranks[i])} << i;
    for (; winners != 0; winners &= winners - 1) {
      const Index k = first + (done + __ffs(winners) - 1) * warp_threads;
      best += T{winning, candidates.term.points.in_index_order(k)};
    }
  }
  return fold_across<warp_threads>(best);
}

}  // namespace assay::backend::cuda
