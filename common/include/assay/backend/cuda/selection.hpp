#pragma once

// A selection in one kernel that reads each element once. Each warp packs what it keeps in shared
// memory, where it waits until the earlier tiles' counts arrive, as in a scan.

#include <assay/backend/cuda/scan.hpp>
#include <assay/detail/selection.hpp>

namespace assay::backend::cuda {

template <class Selection>
struct SelectionShape {
  static constexpr std::size_t value_bytes =
      std::max(sizeof(typename Selection::Element), sizeof(typename Selection::Result));
  static constexpr bool fits_shared_memory = value_bytes <= 128;

  static constexpr int warps = detail::ScanShape<Index>::groups_per_tile;
  /// Six tiles fill the shared memory of a Hopper multiprocessor, and the loads its registers.
  static constexpr int loads_in_flight = std::clamp<int>(64 / value_bytes, 1, 16);
  static constexpr int rounds = value_bytes <= 64 ? 2 : 1;
  static constexpr int group = rounds * loads_in_flight * warp_threads;
  static constexpr int tile = warps * group;
};

/// Packs the results of a warp's group, which starts at `first`. Returns their number.
template <bool Whole, class Selection>
__device__ __forceinline__ int pack_group(const Selection& selection, Index first, int lane,
                                          typename Selection::Result* packed) {
  using Shape = SelectionShape<Selection>;
  // Only the last tile has groups that are not whole, and few loads there save registers for all.
  constexpr int loads = Whole ? Shape::loads_in_flight : Shape::loads_in_flight < 4 ? 1 : 4;
  const auto count =
      Whole ? Shape::group : static_cast<int>(::max(Index{0}, selection.size - first));
  const unsigned lower_lanes = (1U << lane) - 1;
  int kept = 0;
#pragma unroll 1
  for (int done = 0; done < count; done += loads * warp_threads) {
    Uninitialized<typename Selection::Element, loads> elements;
#pragma unroll
    for (int k = 0; k < loads; ++k) {
      const int place = done + lane + k * warp_threads;
      elements[k] =
          selection
              .in[Whole ? first + done + lane + k * warp_threads : first + ::min(place, count - 1)];
    }
#pragma unroll
    for (int k = 0; k < loads; ++k) {
      const int place = done + lane + k * warp_threads;
      const bool keeps = (Whole || place < count) && selection.keeps(elements[k]);
      const unsigned keepers = __ballot_sync(whole_warp, keeps);
      if (keeps)
        packed[kept + __popc(keepers & lower_lanes)] =
            Selection::result(first + place, elements[k]);
      kept += __popc(keepers);
    }
  }
  return kept;
}

template <class Selection>
__global__ void __launch_bounds__(SelectionShape<Selection>::warps* warp_threads, 6)
    selection_kernel(const Selection selection, const ScanChain<Index> chain) {
  using Shape = SelectionShape<Selection>;
  using Counts = detail::ScanOfCounts<true>;
  __shared__ Uninitialized<typename Selection::Result, Shape::tile> packed;
  __shared__ int kept_by_warp[Shape::warps];
  __shared__ Lookback<Counts> lookback;
  __shared__ Ticket drawn;

  const int lane = threadIdx.x % warp_threads;
  const int warp = threadIdx.x / warp_threads;
  if (threadIdx.x == 0) drawn = draw_ticket(chain.counter);
  if constexpr (std::is_pointer_v<decltype(selection.in)>) {
    const Index ahead =
        (Index{blockIdx.x} + scan_prefetch_tiles) * Shape::tile + warp * Shape::group;
    if (lane == 1 && ahead + Shape::group <= selection.size &&
        is_vector_aligned<typename Selection::Element>(selection.in))
      prefetch_to_l2(selection.in + ahead, Shape::group * sizeof(*selection.in));
  }
  __syncthreads();
  const Ticket ticket = drawn;

  const Index first = Index{ticket.tile} * Shape::tile + warp * Shape::group;
  auto* const own = &packed[warp * Shape::group];
  const int kept = first + Shape::group <= selection.size
                       ? pack_group<true>(selection, first, lane, own)
                       : pack_group<false>(selection, first, lane, own);
  if (lane == 0) kept_by_warp[warp] = kept;
  __syncthreads();

  int earlier_in_tile = 0, in_tile = 0;
#pragma unroll
  for (int other = 0; other < Shape::warps; ++other) {
    if (other == warp) earlier_in_tile = in_tile;
    in_tile += kept_by_warp[other];
  }
  const Counts counts{nullptr, nullptr, 0, {}, detail::Carry<Index>(0)};
  if (threadIdx.x == 0) chain.tile_totals[ticket.tile].post(in_tile, ticket.tag);
  lookback.gather(counts, chain, ticket, warp, lane, 0);
  __syncthreads();

  const Index before_tile =
      lookback.before_tile(counts, chain, ticket, [&] { return Index{in_tile}; }).value;
  if (threadIdx.x == 0 && ticket.tile == gridDim.x - 1) *selection.count = before_tile + in_tile;
  const Index start = before_tile + earlier_in_tile;
  const auto written =
      static_cast<int>(::max(Index{0}, detail::lesser(kept, selection.capacity - start)));
  const auto out = selection.out + start;
  // A warp's stores then start where cache lines do.
#pragma unroll 4
  for (int i = lane - static_cast<int>(start % warp_threads); i < written; i += warp_threads) {
    if (i >= 0) out[i] = own[i];
  }
}

template <class Selection>
void select(const Kokkos::Cuda& exec, const Selection& selection) {
  using Shape = SelectionShape<Selection>;
  const Index tiles = detail::ceil_div(selection.size, Shape::tile);
  with_chain<Index>(exec, tiles, detail::ceil_div(tiles, detail::ScanShape<Index>::tiles_per_batch),
                    [&](const ScanChain<Index>& chain) {
                      launch("assay::copy_if", exec, selection_kernel<Selection>, tiles,
                             Shape::warps * warp_threads, selection, chain);
                    });
}

}  // namespace assay::backend::cuda
