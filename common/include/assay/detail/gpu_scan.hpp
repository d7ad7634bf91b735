#pragma once

// A scan with the grouping of ScanShape, on any GPU. It reads the input twice, once for the tiles'
// totals and once for the results, so that no team waits for another.

#include <assay/detail/gpu_teams.hpp>
#include <assay/detail/scan_portable.hpp>

namespace assay::detail {

/// Half of a tile in a team's scratch memory. A whole one would outgrow the 32 KiB that SYCL
/// promises. A member of the team is one run.
template <class Problem, class Team, class T = typename Problem::Value>
class HalfTile {
 public:
  using Shape = typename Problem::Shape;
  static constexpr int groups = Shape::groups_per_tile / 2;
  static constexpr int runs = groups * Shape::runs_per_group;
  static constexpr int length = runs * Shape::run;

  static std::size_t scratch_bytes() {
    return team_array_bytes<T>(length) + team_array_bytes<T>(groups * group_pitch);
  }

  KOKKOS_FUNCTION HalfTile(const Problem& problem, const Team& team)
      : problem_(problem),
        team_(team),
        values_(team_array<T>(team, length)),
        totals_(team_array<T>(team, groups * group_pitch)) {}

  /// Reads the half that starts at `first`, and totals its runs and groups. Copies of the input's
  /// last value fill it up: no result depends on what comes after it.
  KOKKOS_FORCEINLINE_FUNCTION void load(Index first) const {
    const int last = count_from(first) - 1;
    for_members(team_, runs, [&](int member) {
      T loaded[Shape::run];
      ASSAY_UNROLL
      for (int i = 0; i < Shape::run; ++i) {
        const int place = member + i * runs;
        loaded[i] = problem_.read(first + (place < last ? place : last));
      }
      ASSAY_UNROLL
      for (int i = 0; i < Shape::run; ++i) values_[member + i * runs] = loaded[i];
    });
    for_members(team_, runs, [&](int run) {
      total_up_to(run) = problem_.total_of_run(values_of(run), Unrolled<Shape::run>());
    });
    for_members(team_, groups, [&](int group) {
      T* const totals = &total_up_to(group * Shape::runs_per_group);
      T total = totals[0];
      after_first(Unrolled<Shape::runs_per_group>(),
                  [&](int run) { totals[run] = total = problem_.join(total, totals[run]); });
    });
  }

  /// `earlier`, followed by the first `count` groups.
  KOKKOS_FORCEINLINE_FUNCTION Carry<T> with_groups(Carry<T> earlier, int count) const {
    for (int group = 1; group <= count; ++group)
      problem_.append(earlier, total_up_to(group * Shape::runs_per_group - 1));
    return earlier;
  }

  /// Writes the results of the half that was loaded from `first`. `earlier_groups` are its tile's.
  KOKKOS_FORCEINLINE_FUNCTION void scan(Index first, const Carry<T>& before_tile,
                                        const Carry<T>& earlier_groups) const {
    for_members(team_, runs, [&](int run) {
      Carry<T> before =
          problem_.join(before_tile, with_groups(earlier_groups, run / Shape::runs_per_group));
      if (run % Shape::runs_per_group > 0) problem_.append(before, total_up_to(run - 1));
      T* const values = values_of(run);
      problem_.scan_run(values, Unrolled<Shape::run>(), before,
                        [values](int i, const T& result) { values[i] = result; });
    });
    const int count = count_from(first);
    for_members(team_, runs, [&](int member) {
      ASSAY_UNROLL
      for (int i = 0; i < Shape::run; ++i) {
        const int place = member + i * runs;
        if (place < count) problem_.out[first + place] = values_[place];
      }
    });
  }

 private:
  /// Odd, which spreads the groups over the banks of scratch memory.
  static constexpr int group_pitch = Shape::runs_per_group + 1;

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION int count_from(Index first) const {
    return static_cast<int>(lesser(problem_.size - first, length));
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T* values_of(int run) const {
    return values_ + run * Shape::run;
  }
  /// After load, the total of this run and the earlier ones of its group.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T& total_up_to(int run) const {
    return totals_[run + run / Shape::runs_per_group];
  }

  const Problem& problem_;
  const Team& team_;
  T* values_;
  T* totals_;
};

/// A team for each tile: it finds the tile's total or, with `WritesResults`, scans it.
template <class Exec, class Problem, bool WritesResults, class T = typename Problem::Value>
struct PassOverTiles {
  using Half = HalfTile<Problem, TeamOf<Exec>>;

  Problem problem;
  /// Where the totals go, or what comes before each tile.
  Carry<T>* of_tile;

  static int threads() { return Half::runs; }
  static std::size_t scratch_bytes() { return Half::scratch_bytes(); }

  KOKKOS_FUNCTION void operator()(const TeamOf<Exec>& team) const {
    // The second pass starts where the first has ended, at what may still be in the cache.
    const Index tile =
        WritesResults ? team.league_size() - 1 - team.league_rank() : team.league_rank();
    const Half half(problem, team);
    const Index end = lesser((tile + 1) * Problem::Shape::tile, problem.size);
    Carry<T> groups;
    ASSAY_NO_UNROLL
    for (Index first = tile * Problem::Shape::tile; first < end; first += Half::length) {
      half.load(first);
      // This is read ahead of a barrier, after which the next load overwrites it.
      const Carry<T> with_this_half = half.with_groups(groups, Half::groups);
      if constexpr (WritesResults) {
        half.scan(first, tile == 0 ? problem.seed : of_tile[tile], groups);
      } else {
        team.team_barrier();
      }
      groups = with_this_half;
    }
    if (!WritesResults && team.team_rank() == 0) of_tile[tile] = groups;
  }
};

/// One team turns the totals of all tiles but the last into what comes before each. A member is a
/// batch of tiles.
template <class Exec, class Problem, class T = typename Problem::Value>
struct FindTilePrefixes {
  static constexpr int batches_at_once = 512;
  static constexpr Index per_batch = Problem::Shape::tiles_per_batch;

  Problem problem;
  const Carry<T>* totals;
  Carry<T>* prefixes;

  static int threads() { return batches_at_once; }
  static std::size_t scratch_bytes() { return team_array_bytes<Carry<T>>(batches_at_once + 1); }

  /// Calls `use(tile, earlier)` with the total of the batch's earlier tiles. Returns that of all.
  template <class Use>
  KOKKOS_FORCEINLINE_FUNCTION Carry<T> walk(Index batch, const Use& use) const {
    constexpr int loads_in_flight = 8;
    const Index last = problem.tiles() - 1;
    Carry<T> earlier;
    ASSAY_NO_UNROLL
    for (Index first = batch * per_batch; first < (batch + 1) * per_batch;
         first += loads_in_flight) {
      Carry<T> loaded[loads_in_flight];
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        if (first + i < last) loaded[i] = Carry<T>(totals[first + i].value);
      }
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        if (first + i <= last) use(first + i, earlier);
        earlier = problem.join(earlier, loaded[i]);
      }
    }
    return earlier;
  }

  KOKKOS_FUNCTION void operator()(const TeamOf<Exec>& team) const {
    // Place m + 1 has member m's total at first, and in the end what comes before the next batch.
    Carry<T>* const before = team_array<Carry<T>>(team, batches_at_once + 1);
    const Index batches = ceil_div(problem.tiles(), per_batch);
    Carry<T> earlier_batches = problem.seed;  // The team's first thread keeps it.
    for (Index first = 0; first < batches; first += batches_at_once) {
      const auto members = static_cast<int>(lesser(batches - first, batches_at_once));
      for_members(team, members, [&](int member) {
        before[member + 1] = walk(first + member, [](Index /*tile*/, const Carry<T>& /*total*/) {});
      });
      for_members(team, 1, [&](int /*only*/) {
        before[0] = earlier_batches;
        for (int member = 1; member <= members; ++member)
          before[member] = earlier_batches = problem.join(earlier_batches, before[member]);
      });
      for_members(team, members, [&](int member) {
        const Carry<T> before_batch = before[member];
        walk(first + member, [&](Index tile, const Carry<T>& earlier_tiles) {
          prefixes[tile] = problem.join(before_batch, earlier_tiles);
        });
      });
    }
  }
};

/// Larger values would outgrow 32 KiB of scratch memory. Threads hold arrays of them.
template <class T>
inline constexpr bool teams_can_scan =
    sizeof(T) <= 32 && std::is_trivially_default_constructible_v<T>;

template <class Exec, class Problem>
void scan_in_teams(const Exec& exec, const Problem& problem) {
  using Slot = Carry<typename Problem::Value>;
  const Index tiles = problem.tiles();
  const Scratch<TileTotals, Exec> scratch(exec, 2 * tiles * sizeof(Slot));
  Slot* const totals = scratch.template as<Slot>();
  Slot* const prefixes = totals + tiles;
  if (tiles > 1) {
    run_teams("assay::scan::totals", exec, tiles - 1,
              PassOverTiles<Exec, Problem, false>{problem, totals});
    run_teams("assay::scan::prefixes", exec, 1,
              FindTilePrefixes<Exec, Problem>{problem, totals, prefixes});
  }
  run_teams("assay::scan", exec, tiles, PassOverTiles<Exec, Problem, true>{problem, prefixes});
}

}  // namespace assay::detail
