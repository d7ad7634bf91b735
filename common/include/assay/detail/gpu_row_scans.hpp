#pragma once

// Scans of a matrix's rows in any order, on any GPU. A team takes some rows, a patch of columns at
// a time. All of its threads copy the patch to scratch memory and back, so that neighbours touch
// neighbouring elements, and in between one thread walks along each row.

#include <assay/detail/gpu_teams.hpp>
#include <assay/detail/row_scans.hpp>
#include <assay/detail/scan_walks.hpp>

#include <algorithm>
#include <bit>

namespace assay::detail {

/// The part of a matrix that a team holds at once. Its sides are powers of two, given by their
/// exponents.
struct Patch {
  int row_bits;
  int column_bits;
  /// Whether neighbouring threads copy neighbouring rows, rather than neighbouring columns.
  bool rows_first;

  [[nodiscard]] KOKKOS_FUNCTION int rows() const { return 1 << row_bits; }
  [[nodiscard]] KOKKOS_FUNCTION int columns() const { return 1 << column_bits; }
  [[nodiscard]] KOKKOS_FUNCTION int places() const { return rows() << column_bits; }
  [[nodiscard]] KOKKOS_FUNCTION int row_of(int place) const {
    return rows_first ? place & (rows() - 1) : place >> column_bits;
  }
  [[nodiscard]] KOKKOS_FUNCTION int column_of(int place) const {
    return rows_first ? place >> row_bits : place & (columns() - 1);
  }
  /// Odd, which spreads the rows over the banks of scratch memory.
  [[nodiscard]] KOKKOS_FUNCTION int pitch() const { return columns() | 1; }
};

/// Rows are what is scanned in parallel, so a patch has as many as still leave `wanted_teams`
/// teams, and a cache line of each row. Columns fill it up.
template <class Scans>
Patch patch_for(const Scans& scans, Index wanted_teams) {
  constexpr std::size_t patch_bytes = 8192, line_bytes = 128;
  const auto bits_in = [](std::size_t bytes) {
    return static_cast<int>(std::bit_width(bytes / sizeof(typename Scans::Problem::Value))) - 1;
  };
  const bool rows_first = scans.in.row_stride == 1;
  const int place_bits = bits_in(patch_bytes);
  const int most_row_bits = std::min(8, place_bits - bits_for(scans.length, bits_in(line_bytes)));
  // Where columns are contiguous, it is the rows that must make a copy long enough.
  const int least_row_bits = rows_first ? bits_for(scans.rows, bits_in(line_bytes / 2)) : 0;
  const int row_bits = std::max(least_row_bits, bits_for(scans.rows / wanted_teams, most_row_bits));
  return {row_bits, bits_for(scans.length, place_bits - row_bits), rows_first};
}

template <class Exec, class Scans, class Walk, class T = typename Scans::Problem::Value>
struct ScanRowsInTeams {
  static constexpr int loads_in_flight = 8;

  Scans scans;
  Patch patch;

  static int threads() { return 128; }

  /// Rows that are longer than a patch keep their walks in scratch memory.
  [[nodiscard]] KOKKOS_FUNCTION int paused_walks() const {
    return scans.length > patch.columns() ? patch.rows() : 0;
  }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return team_array_bytes<T>(patch.rows() * patch.pitch()) +
           team_array_bytes<Walk>(paused_walks());
  }

  KOKKOS_FUNCTION void operator()(const TeamOf<Exec>& team) const {
    T* const values = team_array<T>(team, patch.rows() * patch.pitch());
    Walk* const paused = team_array<Walk>(team, paused_walks());
    const Index first_row = Index{team.league_rank()} << patch.row_bits;
    const auto rows = static_cast<int>(lesser(scans.rows - first_row, patch.rows()));
    const auto members = static_cast<int>(ceil_div(patch.places(), loads_in_flight));

    ASSAY_NO_UNROLL
    for (Index first = 0; first < scans.length; first += patch.columns()) {
      const auto columns = static_cast<int>(lesser(scans.length - first, patch.columns()));
      const auto for_places_of = [&](int member, const auto& use) {
        ASSAY_UNROLL
        for (int i = 0; i < loads_in_flight; ++i) {
          const int place = member + i * members;
          const int row = patch.row_of(place), column = patch.column_of(place);
          if (row < rows && column < columns) use(i, row, column);
        }
      };
      for_members(team, members, [&](int member) {
        T loaded[loads_in_flight]{};
        for_places_of(member, [&](int i, int row, int column) {
          loaded[i] = scans[first_row + row].read(first + column);
        });
        for_places_of(member, [&](int i, int row, int column) {
          values[row * patch.pitch() + column] = loaded[i];
        });
      });
      for_members(team, rows, [&](int row) {
        const auto problem = scans[first_row + row];
        T* const of_row = values + row * patch.pitch();
        Walk walk = first == 0 ? Walk() : paused[row];
        for (int k = 0; k < columns; ++k) of_row[k] = walk.next(problem, first + k, of_row[k]);
        if (first + columns < scans.length) paused[row] = walk;
      });
      for_members(team, members, [&](int member) {
        for_places_of(member, [&](int /*i*/, int row, int column) {
          scans[first_row + row].out[first + column] = values[row * patch.pitch() + column];
        });
      });
    }
  }
};

/// For rows of at least one value, of a type that teams_can_scan.
template <Order O, class Exec, class Scans>
void scan_rows_in_teams(const Exec& exec, const Scans& scans) {
  using Job = ScanRowsInTeams<Exec, Scans, WalkFor<O, typename Scans::Problem::Value>>;
  const Patch patch = patch_for(scans, ceil_div(exec.concurrency(), Job::threads()));
  run_teams("assay::row_scans", exec, ceil_div(scans.rows, patch.rows()), Job{scans, patch});
}

}  // namespace assay::detail
