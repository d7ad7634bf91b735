#pragma once

// A histogram on any GPU. Each team counts in its scratch memory, and adds that to the totals at
// its end. Few bins have copies there, so that neighbouring threads never meet. If the bins don't
// fit, the scratch memory is a cache of those that the team meets first. A bin that many samples
// fall in is nearly sure to be among them, and all others go straight to the totals, where few
// meet.

#include <assay/detail/gpu_teams.hpp>
#include <assay/detail/histogram_problem.hpp>
#include <assay/detail/scan_problem.hpp>

namespace assay::detail {

template <class Problem, bool IsCache>
struct CountInTeams {
  using Partial = typename Problem::Partial;
  using Total = typename Problem::Total;
  static constexpr int most_threads = 1024;
  static constexpr bool always_has_most_threads = true;
  static constexpr int teams_per_multiprocessor = 2;
  static constexpr int loads_in_flight =
      sizeof(typename Problem::Sample) + sizeof(Partial) <= 8 ? 8 : 4;
  static constexpr int cache_bits = 11;
  static constexpr std::uint32_t no_bin = ~0U;

  Problem problem;
  int copy_bits;
  Total* totals;

  static int threads() { return most_threads; }
  [[nodiscard]] KOKKOS_FUNCTION int slots() const {
    return IsCache ? 1 << cache_bits : static_cast<int>(problem.bins) << copy_bits;
  }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return team_array_bytes<Partial>(slots()) +
           team_array_bytes<std::uint32_t>(IsCache ? slots() : 0);
  }

  /// Calls `count(bin, weight)` for this thread's samples.
  template <class Team, class Count>
  KOKKOS_FORCEINLINE_FUNCTION void for_samples(const Team& team, const Count& count) const {
    const auto take = [&](const typename Problem::Sample& sample, Partial weight) {
      const auto bin = problem.bin(sample);
      if (bin < problem.bins) count(static_cast<std::uint32_t>(bin), weight);
    };
    const int size = team.team_size();
    const Index round = Index{size} * loads_in_flight;
    Index first = team.league_rank() * round;
    ASSAY_NO_UNROLL
    for (; first + round <= problem.size; first += team.league_size() * round) {
      Carry<typename Problem::Sample> samples[loads_in_flight];
      Partial weights[loads_in_flight];
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) {
        samples[i] = Carry(problem.samples[first + team.team_rank() + i * size]);
        weights[i] = problem.weight(first + team.team_rank() + i * size);
      }
      ASSAY_UNROLL
      for (int i = 0; i < loads_in_flight; ++i) take(samples[i].value, weights[i]);
    }
    ASSAY_NO_UNROLL
    for (Index k = first + team.team_rank(); k < problem.size; k += size)
      take(problem.samples[k], problem.weight(k));
  }

  template <class Team>
  KOKKOS_FORCEINLINE_FUNCTION void count_in_copies(const Team& team, Partial* partials) const {
    const int copies = 1 << copy_bits;
    Partial* const own = partials + (team.team_rank() & (copies - 1));
    for_samples(team, [&](std::uint32_t bin, Partial weight) {
      add_in_team(team, own + (bin << copy_bits), weight);
    });
    team.team_barrier();
    for_members(team, static_cast<int>(problem.bins), [&](int bin) {
      Total total = 0;
      // Neighbouring threads start at different copies, and so in different banks.
      for (int i = 0; i < copies; ++i) total += partials[bin * copies + ((bin + i) & (copies - 1))];
      if (total != 0) Kokkos::atomic_add(totals + bin, total);
    });
  }

  template <class Team>
  KOKKOS_FORCEINLINE_FUNCTION void count_in_cache(const Team& team, Partial* partials) const {
    std::uint32_t* const bins = team_array<std::uint32_t>(team, slots());
    for_members(team, slots(), [&](int slot) { bins[slot] = no_bin; });
    // A thread's run of samples in one bin is added up in a register.
    std::uint32_t open_bin = no_bin;
    Partial open = 0;
    const auto close = [&] {
      if (open_bin == no_bin) return;
      const std::uint32_t slot = open_bin * 0x9E3779B1U >> (32 - cache_bits);  // Fibonacci hashing.
      std::uint32_t holder = read_in_team(team, bins + slot);
      if (holder == no_bin) holder = Kokkos::atomic_compare_exchange(bins + slot, holder, open_bin);
      if (holder == no_bin || holder == open_bin) {
        add_in_team(team, partials + slot, open);
      } else {
        Kokkos::atomic_add(totals + open_bin, Total{open});
      }
    };
    for_samples(team, [&](std::uint32_t bin, Partial weight) {
      if (bin != open_bin) {
        close();
        open_bin = bin;
        open = 0;
      }
      open += weight;
    });
    close();
    team.team_barrier();
    for_members(team, slots(), [&](int slot) {
      if (bins[slot] != no_bin) Kokkos::atomic_add(totals + bins[slot], Total{partials[slot]});
    });
  }

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    Partial* const partials = team_array<Partial>(team, slots());
    for_members(team, slots(), [&](int slot) { partials[slot] = 0; });
    if constexpr (IsCache) {
      count_in_cache(team, partials);
    } else {
      count_in_copies(team, partials);
    }
  }
};

/// The totals are zero between calls.
template <class Total, class Out>
struct MoveTotal {
  Total* totals;
  Out out;

  KOKKOS_FUNCTION void operator()(Index bin) const {
    out[bin] = totals[bin];
    totals[bin] = 0;
  }
};

struct TotalsOfBins;

template <class Teams, class Exec, class Problem, class Out>
void count_in_teams(const Exec& exec, const Problem& problem, const Out& out) {
  using Total = typename Problem::Total;
  const Scratch<TotalsOfBins, Exec> scratch(exec, problem.bins * sizeof(Total));
  Total* const totals = scratch.template as<Total>();
  const auto run = [&](const auto& job) {
    // Each team must be worth the clearing and adding of its bins.
    const Index useful = ceil_div(problem.size, std::max(job.slots(), 4096));
    const Index teams = std::max(lesser(useful, Teams::resident(exec, job)),
                                 problem.size / Problem::most_per_share + 1);
    Teams::run("assay::histogram", exec, teams, job);
  };
  constexpr std::size_t spare_bytes = 16, most_copied_bytes = 64 << 10;
  const std::size_t room = Teams::most_scratch_bytes(exec) - spare_bytes;
  if (const std::size_t bytes = problem.bins * sizeof(typename Problem::Partial); bytes <= room) {
    const std::size_t copies =
        std::clamp<std::size_t>(std::min(room, most_copied_bytes) / bytes, 1, 32);
    run(CountInTeams<Problem, false>{problem, static_cast<int>(std::bit_width(copies)) - 1,
                                     totals});
  } else {
    run(CountInTeams<Problem, true>{problem, 0, totals});
  }
  run_tasks("assay::histogram::add", exec, problem.bins, MoveTotal<Total, Out>{totals, out});
}

}  // namespace assay::detail
