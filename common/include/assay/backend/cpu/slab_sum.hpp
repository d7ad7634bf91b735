#pragma once

// A whole view's sum in Order::reproducible where its slabs are interleaved, as in LayoutLeft. A
// thread passes through the same window of many slabs at once, and so reads whole cache lines.

#include <assay/detail/slab_windows.hpp>
#include <assay/detail/sum_portable.hpp>
#include <assay/detail/sum_terms.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace assay::backend::cpu {

using detail::Index;

template <class T, class Term>
class SlabBand {
 public:
  /// Long enough for the prefetcher, and short enough that the lanes stay in the L2 cache.
  static constexpr Index most_slabs = 2048 / sizeof(T);

  SlabBand(const Term& term, const detail::SlabWindows& windows, Index first_slab, Index window)
      : term_(term),
        windows_(windows),
        count_(detail::lesser(most_slabs, windows.slabs.count() - first_slab)),
        reading_(count_) {
    for (Index slab = 0; slab < count_; ++slab) own_[slab] = windows.of(first_slab + slab, window);
  }

  /// Sets sums[b] for each block b of the band's windows.
  void sum_blocks(T* sums) {
    using detail::sum_block;
    // In each round, the slabs' blocks end in this order.
    Index in_turn[most_slabs] = {};
    std::iota(in_turn, in_turn + count_, 0);
    std::sort(in_turn, in_turn + count_,
              [this](Index a, Index b) { return own_[a].begin < own_[b].begin; });
    const int end = std::max_element(own_, own_ + count_, [](const auto& a, const auto& b) {
                      return a.end < b.end;
                    })->end;
    int place = own_[in_turn[0]].begin;
    for (int round = 0; (round - 1) * sum_block < end; ++round) {
      for (Index turn = 0; turn < count_; ++turn) {
        const detail::SlabWindow& window = own_[in_turn[turn]];
        const int boundary = round * sum_block + window.begin;
        for (; place < std::min(boundary, end); ++place) add_line(place);
        const T sum = take_sum(in_turn[turn]);
        if (const int start = boundary - sum_block; round > 0 && start < window.end) {
          sums[(window.origin + start) / sum_block] = sum;
        }
      }
    }
  }

 private:
  /// Adds the term at `place` of every window, but for those past the view's end.
  void add_line(int place) {
    while (reading_ > 0 && own_[reading_ - 1].origin + place >= windows_.terms) --reading_;
    if (reading_ == 0) return;
    const auto line = term_.across_slabs(own_[0].origin + place);
    T* const lanes = lanes_[place % detail::sum_lanes];
    for (Index slab = 0, count = reading_; slab < count; ++slab) {
      lanes[slab] += detail::rounded_term<T>(line, slab);
    }
  }

  /// The lanes are rotated by the block's start, which changes nothing when they are folded in
  /// halves.
  T take_sum(Index slab) {
    T lanes[detail::sum_lanes];
    for (int j = 0; j < detail::sum_lanes; ++j) lanes[j] = std::exchange(lanes_[j][slab], T(0));
    return detail::fold_halves<detail::sum_lanes>(lanes);
  }

  const Term& term_;
  const detail::SlabWindows& windows_;
  Index count_;
  Index reading_;
  detail::SlabWindow own_[most_slabs];
  /// The spare line spreads one slab's lanes over the sets of the cache.
  T lanes_[detail::sum_lanes][most_slabs + 64 / sizeof(T)] = {};
};

/// `row` is a whole view with interleaved slabs of at least a block.
template <class T, class Exec, class Term, class Out>
void sum_slabs(const Exec& exec, const detail::OneRow<Term>& row, const Out& out) {
  using Band = SlabBand<T, Term>;
  // Neighbouring windows both fetch the round between them, so they are long.
  constexpr int blocks_per_window = 16;
  const detail::SlabWindows windows{row.term.interleaved_slabs(1), blocks_per_window};
  const Index bands = detail::ceil_div(windows.slabs.count(), Band::most_slabs);
  const Index blocks = detail::ceil_div(row.length, detail::sum_block);
  const detail::Scratch<detail::PartialSums, Exec> scratch(exec, blocks * sizeof(T));
  T* const sums = scratch.template as<T>();
  detail::run_tasks("assay::sum", exec, bands * windows.per_slab, [&](Index task) {
    Band(row.term, windows, task % bands * Band::most_slabs, task / bands).sum_blocks(sums);
  });
  detail::FoldParts<T, Out>{sums, blocks, out}(0);
}

}  // namespace assay::backend::cpu
