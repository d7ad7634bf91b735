#pragma once

// Order::reproducible on any GPU, for a view or a box whose slabs are interleaved and short, as in
// many columns in LayoutLeft. A team fetches a tile of terms in the order of their memory, and puts
// them in scratch memory in the order of their numbers.

#include <assay/detail/gpu_long_slabs.hpp>

namespace assay::detail {

template <class T, class Term>
class SumTilesOfSlabs {
 public:
  /// One round of loads then covers the largest tile of doubles.
  static constexpr int most_threads = 576;
  static constexpr int teams_per_multiprocessor = 2;

  /// A tile has so many `blocks`, and at least the terms of one slab.
  SumTilesOfSlabs(const OneRow<Term>& row, int slab_length, int blocks, T* partials)
      : row_(row),
        slab_length_(slab_length),
        tile_(blocks * sum_block),
        lines_(tile_ / slab_length),
        longer_places_(tile_ % slab_length),
        by_lines_(lines_),
        by_one_more_(lines_ + 1),
        partials_(partials) {}

  [[nodiscard]] int threads() const { return std::min(tile_ / loads_in_flight, int{most_threads}); }
  [[nodiscard]] std::size_t scratch_bytes() const { return team_array_bytes<T>(tile_); }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    T* const terms = team_array<T>(team, tile_);
    // The last tile, which may be a slow one, comes first.
    const Index first = Index{team.league_size() - 1 - team.league_rank()} * tile_;
    const auto count = static_cast<int>(lesser(row_.length - first, tile_));
    const int members = tile_ / loads_in_flight;
    for_members(team, members, [&](int member) {
      if (count == tile_) return fetch(team, first, member, members, terms);
      ASSAY_NO_UNROLL
      for (int k = member; k < tile_; k += members)
        terms[scattered(k)] = k < count ? row_.term(first + k) : zero<T>();
    });
    const int blocks = (count + sum_block - 1) / sum_block;
    for_members(team, blocks * sum_lanes, [&](int member) {
      const int start = member / sum_lanes * sum_block + member % sum_lanes;
      T sum = zero<T>();
      ASSAY_UNROLL
      for (int k = 0; k < sum_block; k += sum_lanes) add_to(sum, terms[scattered(start + k)]);
      terms[scattered(start)] = sum;
    });
    for_members(team, blocks, [&](int block) {
      const auto lane = [&](int j) { return terms[scattered(block * sum_block + j)]; };
      T halves[sum_lanes / 2];
      ASSAY_UNROLL
      for (int j = 0; j < sum_lanes / 2; ++j) halves[j] = added(lane(j), lane(j + sum_lanes / 2));
      partials_[first / sum_block + block] = fold_halves<sum_lanes / 2>(halves);
    });
  }

 private:
  static constexpr int loads_in_flight = sizeof(T) <= 8 ? 16 : 8;

  /// Spreads terms that are a slab apart over the banks of scratch memory, whatever its length.
  KOKKOS_FORCEINLINE_FUNCTION static int scattered(int k) {
    return k ^ ((k >> 5 ^ k >> 10) & (sum_lanes - 1));
  }

  /// Cut into lines of a slab's length, the tile has its neighbours in memory one below the other.
  /// This is the number of the term that comes at `turn` if it is read downwards. The first places
  /// have one more line, which is not whole.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int term_at(int turn) const {
    const bool is_longer = turn < longer_places_ * (lines_ + 1);
    const int rest = is_longer ? turn : turn - longer_places_;
    const auto place = static_cast<int>((is_longer ? by_one_more_ : by_lines_).quotient(rest));
    return (rest - place * (is_longer ? lines_ + 1 : lines_)) * slab_length_ + place;
  }

  template <class Team>
  KOKKOS_FORCEINLINE_FUNCTION void fetch([[maybe_unused]] const Team& team, Index first, int member,
                                         int members, T* terms) const {
    int numbers[loads_in_flight];
    T values[loads_in_flight];
    ASSAY_UNROLL
    for (int i = 0; i < loads_in_flight; ++i) {
      numbers[i] = term_at(member + i * members);
      if constexpr (requires { team.read_with_neighbours(&row_.term.elements[0]); }) {
        values[i] =
            converted<T>(team.read_with_neighbours(&row_.term.elements[first + numbers[i]]));
      } else {
        values[i] = row_.term(first + numbers[i]);
      }
    }
    ASSAY_UNROLL
    for (int i = 0; i < loads_in_flight; ++i) terms[scattered(numbers[i])] = values[i];
  }

  OneRow<Term> row_;
  int slab_length_, tile_, lines_, longer_places_;
  Divisor<std::uint32_t> by_lines_, by_one_more_;
  T* partials_;
};

/// `row` has interleaved slabs, short or long.
template <class T, class Teams, class Exec, class Term, class Out>
void sum_slabs(const Exec& exec, const OneRow<Term>& row, const Out& out) {
  // Larger tiles are no faster. With fewer slabs in one, most of what it fetches is its
  // neighbours'.
  constexpr std::size_t most_bytes = 73 << 10;
  constexpr Index wanted_slabs = 16, least_slabs = 6;
  const Index slab_length = row.term.interleaved_slabs(1).length();
  const auto most_blocks = static_cast<Index>(
      (std::min(Teams::most_scratch_bytes(exec), most_bytes) - alignof(T)) / sizeof(T) / sum_block);
  if (slab_length >= sum_block && slab_length * least_slabs > most_blocks * sum_block)
    return sum_long_slabs<T>(exec, row, out);
  const Index blocks =
      lesser(std::max<Index>(4, ceil_div(wanted_slabs * slab_length, sum_block)), most_blocks);
  sum_many_parts<T>(exec, ceil_div(row.length, sum_block), out, [&](T* partials) {
    Teams::run("assay::sum", exec, ceil_div(row.length, blocks * sum_block),
               SumTilesOfSlabs<T, Term>(row, static_cast<int>(slab_length),
                                        static_cast<int>(blocks), partials));
  });
}

/// Whether sum_slabs is worth its launches.
template <class Term>
bool has_interleaved_slabs(const OneRow<Term>& row) {
  return row.length > 16 * sum_block && row.term.interleaved_slabs(1).are_interleaved();
}

}  // namespace assay::detail
