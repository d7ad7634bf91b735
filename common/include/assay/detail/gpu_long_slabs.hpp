#pragma once

// Order::reproducible on any GPU, for a view or a box whose slabs are interleaved and long, as in a
// cube in LayoutLeft. Neighbouring threads take neighbouring slabs, and pass through them together.

#include <assay/detail/gpu_sum.hpp>
#include <assay/detail/slab_windows.hpp>

namespace assay::detail {

/// A few members share the lanes of a window. All threads pass through the same places of their
/// slabs at the same time, a block's length in each round. So a round adds the end of one block and
/// the start of the next. The lanes are rotated by the block's start, which changes nothing when
/// they are folded in halves.
template <class T, class Term>
struct SumSlabWindows {
  static constexpr int members = 8;
  static constexpr int most_side_by_side = 64;
  static constexpr int lanes = sum_lanes / members;
  static constexpr int loads_in_flight = sizeof(T) <= 8 ? 16 : 8;

  Term term;
  SlabWindows windows;
  T* partials;  ///< Each block has one for each member.
  /// With few slabs, the members of a window read neighbours in memory, and so share a warp.
  Index side_by_side = windows.slabs.count() < 16 ? windows.slabs.count() : most_side_by_side;

  /// Only the first and the last round are not `Whole`.
  template <bool Whole>
  KOKKOS_FORCEINLINE_FUNCTION void add_round(const SlabWindow& window, int round, int member,
                                             T* ending, T* starting) const {
    const int boundary = round * sum_block + window.begin;
    const auto stop = static_cast<int>(lesser((round + 1) * Index{sum_block}, window.end));
    [[maybe_unused]] const auto last =
        static_cast<int>(lesser(windows.terms - 1 - window.origin, stop + sum_block));
    ASSAY_NO_UNROLL
    for (int first = round * sum_block + member; first < stop; first += loads_in_flight * members) {
      T terms[loads_in_flight];
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        const int place = first + i * members;
        const bool exists = Whole || (place >= window.begin && place < window.end);
        if constexpr (Whole || is_function<Term>) {
          terms[i] = exists ? term(window.origin + place) : zero<T>();
        } else {  // Loads that need no branch are in flight together, so all within the view are
                  // made.
          const T value = term(window.origin + (place < last ? place : last));
          terms[i] = exists ? value : zero<T>();
        }
      }
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        if constexpr (!is_stored<Term>) keep_rounded(terms[i]);
        if (first + i * members < boundary) {
          add_to(ending[i % lanes], terms[i]);
        } else {
          add_to(starting[i % lanes], terms[i]);
        }
      }
    }
  }

  KOKKOS_FUNCTION void operator()(Index task) const {
    // The members of a few slabs are neighbours, so that their sums are written at one time.
    const Index together = task / (side_by_side * members) * side_by_side + task % side_by_side;
    const auto member = static_cast<int>(task / side_by_side % members);
    const Slabs& slabs = windows.slabs;
    const Index along = together / slabs.count();
    const SlabWindow window = windows.of(slabs.at(together - along * slabs.count()), along);
    T ending[lanes];
    T starting[lanes];
    for (T& lane : starting) lane = zero<T>();
    const int blocks =
        window.end == 0 ? -1 : (window.end - window.begin + sum_block - 1) / sum_block;
    ASSAY_NO_UNROLL
    for (int round = 0; round <= blocks; ++round) {
      ASSAY_UNROLL
      for (int i = 0; i < lanes; ++i) {
        ending[i] = starting[i];
        starting[i] = zero<T>();
      }
      if (round > 0 && (round + 1) * sum_block <= window.end) {
        add_round<true>(window, round, member, ending, starting);
      } else {
        add_round<false>(window, round, member, ending, starting);
      }
      if (round == 0) continue;
      const Index block = (window.origin + window.begin) / sum_block + round - 1;
      partials[block * members + with_bits_reversed<members>(member)] = fold_halves<lanes>(ending);
    }
  }
};

/// The slabs have at least a block of terms.
template <class T, class Exec, class Term, class Out>
void sum_long_slabs(const Exec& exec, const OneRow<Term>& row, const Out& out) {
  using Job = SumSlabWindows<T, Term>;
  // With few slabs, a warp would read short pieces.
  const Slabs slabs = row.term.interleaved_slabs(4 * Job::most_side_by_side);
  // Neighbouring windows both fetch the round between them, so there are only as many as keep the
  // memory busy. With their many loads in flight, a quarter of the device's threads do.
  const Index resident_windows = Index{exec.concurrency()} / 4 / Job::members;
  const Index per_slab = std::max<Index>(1, resident_windows / slabs.count());
  constexpr Index longest_window = 1 << 16;  // Its terms are counted in an int.
  const Index blocks = lesser(ceil_div(slabs.length(), per_slab * sum_block), longest_window);
  const SlabWindows windows{slabs, static_cast<int>(blocks)};
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, Kokkos::LaunchBounds<256, 3>>;
  sum_many_parts<T>(exec, ceil_div(row.length, sum_block) * Job::members, out, [&](T* partials) {
    const Job job{row.term, windows, partials};
    const Index tasks = round_up(slabs.count() * windows.per_slab, job.side_by_side) * Job::members;
    Kokkos::parallel_for("assay::sum", Policy(exec, 0, tasks), job);
  });
}

}  // namespace assay::detail
