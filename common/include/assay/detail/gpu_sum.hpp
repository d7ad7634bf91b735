#pragma once

// Order::reproducible for sums of rows, on any GPU. A member of a team is one lane of one block.

#include <assay/detail/gpu_teams.hpp>
#include <assay/detail/sum_portable.hpp>
#include <assay/detail/sum_terms.hpp>

#include <bit>

namespace assay::detail {

/// How a team's members are dealt to lanes, blocks and rows. Each count is a power of two, and is
/// given by its exponent. Lanes and blocks that have no terms add zeros, which changes no sum.
struct SumShare {
  int lane_bits;
  int block_bits;
  int row_bits;
  /// Whether neighbouring members take neighbouring rows, rather than neighbouring lanes.
  bool rows_first;

  [[nodiscard]] KOKKOS_FUNCTION int lanes() const { return 1 << lane_bits; }
  [[nodiscard]] KOKKOS_FUNCTION int blocks_per_row() const { return 1 << block_bits; }
  [[nodiscard]] KOKKOS_FUNCTION int rows() const { return 1 << row_bits; }
  [[nodiscard]] KOKKOS_FUNCTION int blocks() const { return 1 << (block_bits + row_bits); }
};

inline SumShare share_for(Index rows, Index length, bool is_interleaved) {
  // Members that have few terms each are too little work for a team, unless they are many.
  const int member_bits = is_interleaved || length <= sum_block / 4 ? 10 : 8;
  const int lane_bits = bits_for(length, std::countr_zero(unsigned{sum_lanes}));
  const int spare_bits = member_bits - lane_bits;
  const int neighbour_bits = is_interleaved ? bits_for(rows, spare_bits) : 0;
  const int block_bits = bits_for(ceil_div(length, sum_block), spare_bits - neighbour_bits);
  return {lane_bits, block_bits, spare_bits - block_bits, is_interleaved};
}

/// Each team sums one part of some rows. Row r's part p goes to out[r * parts + p].
template <class Exec, class T, class Rows, class Out>
struct SumPartsInTeams {
  static constexpr int loads_in_flight = 8;

  Rows rows;
  SumShare share;
  int parts;
  Out out;

  static int threads() { return 256; }

  /// Odd, which spreads the blocks' first lanes over the banks of scratch memory.
  [[nodiscard]] KOKKOS_FUNCTION int pitch() const { return share.lanes() | 1; }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return team_array_bytes<T>(share.blocks() * pitch());
  }

  template <class Term>
  KOKKOS_FORCEINLINE_FUNCTION T lane_sum(const Term& term, Index block, int lane) const {
    const Index first = block * sum_block;
    const auto count = static_cast<int>(lesser(rows.length - first, sum_block));
    T sum = zero<T>();
    ASSAY_NO_UNROLL
    for (int k = lane; k < count; k += loads_in_flight * sum_lanes) {
      T terms[loads_in_flight];
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        const int place = k + i * sum_lanes;
        terms[i] = place < count ? rounded_term<T>(term, first + place) : zero<T>();
      }
      ASSAY_UNROLL
      for (const T& value : terms) add_to(sum, value);
    }
    return sum;
  }

  KOKKOS_FUNCTION void operator()(const TeamOf<Exec>& team) const {
    T* const sums = team_array<T>(team, share.blocks() * pitch());
    const Index first_row = Index{team.league_rank() / parts} << share.row_bits;
    const Index part = team.league_rank() % parts;

    for_members(team, share.blocks() * share.lanes(), [&](int member) {
      const int bits_in_row = share.lane_bits + share.block_bits;
      const int row = share.rows_first ? member & (share.rows() - 1) : member >> bits_in_row;
      const int in_row =
          share.rows_first ? member >> share.row_bits : member - (row << bits_in_row);
      const int block = in_row >> share.lane_bits;
      const int lane = in_row & (share.lanes() - 1);
      sums[((row << share.block_bits) + block) * pitch() + lane] =
          first_row + row < rows.count
              ? lane_sum(rows[first_row + row], (part << share.block_bits) + block, lane)
              : zero<T>();
    });
    for_members(team, share.blocks(), [&](int block) {
      T* const lanes = sums + block * pitch();
      if (share.lanes() == sum_lanes) {
        T copies[sum_lanes / 2];
        ASSAY_UNROLL
        for (int j = 0; j < sum_lanes / 2; ++j)
          copies[j] = added(lanes[j], lanes[j + sum_lanes / 2]);
        lanes[0] = fold_halves<sum_lanes / 2>(copies);
        return;
      }
      for (int upper = share.lanes() / 2; upper > 0; upper /= 2) {
        for (int j = 0; j < upper; ++j) add_to(lanes[j], lanes[j + upper]);
      }
    });
    for_members(team, static_cast<int>(lesser(share.rows(), rows.count - first_row)), [&](int row) {
      T* const blocks = sums + (row << share.block_bits) * pitch();
      const int end = share.blocks_per_row() * pitch();
      for (int apart = pitch(); apart < end; apart *= 2) {
        for (int left = 0; left < end; left += 2 * apart)
          add_to(blocks[left], blocks[left + apart]);
      }
      out[(first_row + row) * parts + part] = blocks[0];
    });
  }
};

/// A team adds the parts of one row in pairs, then pairs of pairs. Each member starts with a power
/// of two of neighbouring parts.
template <class Exec, class T, class Out>
struct FoldPartsInTeams {
  static constexpr int member_bits = 10;
  static constexpr int loads_in_flight = 16;

  const T* partials;
  int parts;
  Index all_parts;  ///< Of all rows. The last row may have fewer than the others.
  Out out;
  int members = 1 << bits_for(ceil_div(parts, loads_in_flight), member_bits);
  int parts_per_member = std::max(loads_in_flight, (1 << bits_for(parts, 30)) / members);

  [[nodiscard]] int threads() const { return members; }
  [[nodiscard]] std::size_t scratch_bytes() const { return team_array_bytes<T>(members); }

  KOKKOS_FORCEINLINE_FUNCTION T fold_some(Index row, Index first) const {
    const T* const of_row = partials + row * parts;
    const Index count = lesser(parts, all_parts - row * parts);
    T values[loads_in_flight];
    ASSAY_UNROLL
    for (int i = 0; i < loads_in_flight; ++i)
      values[i] = first + i < count ? of_row[first + i] : zero<T>();
    return fold_pairs<loads_in_flight>(values);
  }

  KOKKOS_FUNCTION void operator()(const TeamOf<Exec>& team) const {
    T* const sums = team_array<T>(team, members);
    const Index row = team.league_rank();
    for_members(team, members, [&](int member) {
      PairwiseSum<T> sum;
      for (int done = 0; done < parts_per_member; done += loads_in_flight)
        sum.add(fold_some(row, Index{member} * parts_per_member + done));
      sums[member] = sum.total();
    });
    for (int apart = 1; apart < members; apart *= 2) {
      for_members(team, members / (2 * apart), [&](int pair) {
        const int left = 2 * apart * pair;
        add_to(sums[left], sums[left + apart]);
      });
    }
    for_members(team, 1, [&](int /*only*/) { out[row] = sums[0]; });
  }
};

/// Calls `launch_parts(partials)`, whose kernel must store `count` parts of one row, and adds those
/// in pairs, then pairs of pairs. They may be too many for one team.
template <class T, class Exec, class Out, class Launch>
void sum_many_parts(const Exec& exec, Index count, const Out& out, const Launch& launch_parts) {
  constexpr int parts_per_team = 4096;
  const Index teams = ceil_div(count, parts_per_team);
  const Scratch<PartialSums, Exec> scratch(exec, (count + teams) * sizeof(T));
  T* partials = scratch.template as<T>();
  launch_parts(partials);
  if (teams > 1) {
    run_teams("assay::sum::fold", exec, teams,
              FoldPartsInTeams<Exec, T, T*>{partials, parts_per_team, count, partials + count});
    partials += std::exchange(count, teams);
  }
  run_teams("assay::sum::fold", exec, 1,
            FoldPartsInTeams<Exec, T, Out>{partials, static_cast<int>(count), count, out});
}

template <class T, class Exec, class Rows, class Out>
void sum_rows_in_teams(const Exec& exec, const Rows& rows, const Out& out) {
  const SumShare share = share_for(rows.count, rows.length, rows_are_interleaved(rows));
  const auto parts =
      static_cast<int>(std::max<Index>(1, ceil_div(rows.length, sum_block << share.block_bits)));
  const Index teams = ceil_div(rows.count, share.rows()) * parts;
  if (parts == 1) {
    return run_teams("assay::sum", exec, teams,
                     SumPartsInTeams<Exec, T, Rows, Out>{rows, share, parts, out});
  }
  const Scratch<PartialSums, Exec> scratch(exec, rows.count * parts * sizeof(T));
  T* const partials = scratch.template as<T>();
  run_teams("assay::sum", exec, teams,
            SumPartsInTeams<Exec, T, Rows, T*>{rows, share, parts, partials});
  if (parts <= FoldPartsInTeams<Exec, T, Out>::loads_in_flight) {
    Kokkos::parallel_for("assay::sum::fold", Range<Exec>(exec, 0, rows.count),
                         FoldParts<T, Out>{partials, parts, out});
  } else {
    run_teams("assay::sum::fold", exec, rows.count,
              FoldPartsInTeams<Exec, T, Out>{partials, parts, rows.count * parts, out});
  }
}

}  // namespace assay::detail
