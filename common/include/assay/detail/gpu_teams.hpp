#pragma once

// Teams that share a job through scratch memory, on any GPU. A job has a fixed number of members,
// and a team of any size takes them in turn, so no result depends on the width of a warp or a team.

#include <assay/detail/index.hpp>

#include <algorithm>
#include <bit>

namespace assay::detail {

template <class Exec>
using TeamOf = typename Kokkos::TeamPolicy<Exec>::member_type;

/// The exponent of the least power of two that is at least `count`, but at most `limit`.
inline int bits_for(Index count, int limit) {
  const auto below = static_cast<std::uint64_t>(std::max<Index>(count, 1) - 1);
  return std::min(static_cast<int>(std::bit_width(below)), limit);
}

/// Calls `body(member)` for each of `members`, and waits until the whole team has done so.
/// Neighbouring threads get neighbouring members.
template <class Team, class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_members(const Team& team, int members, const Body& body) {
  for (int member = team.team_rank(); member < members; member += team.team_size()) body(member);
  team.team_barrier();
}

/// The bytes of scratch memory that team_array<T> takes.
template <class T>
constexpr std::size_t team_array_bytes(int count) {
  return count * sizeof(T) + alignof(T);
}

/// `count` values in the team's scratch memory, not initialized.
template <class T, class Team>
KOKKOS_FORCEINLINE_FUNCTION T* team_array(const Team& team, int count) {
  return static_cast<T*>(team.team_scratch(0).get_shmem_aligned(count * sizeof(T), alignof(T)));
}

/// Launches `teams` teams of `job.threads()` threads, or of as many as the device allows.
template <class Exec, class Job>
void run_teams(const char* label, const Exec& exec, Index teams, const Job& job) {
  if (teams == 0) return;
  const auto policy = [&](int threads) {
    return Kokkos::TeamPolicy<Exec>(exec, static_cast<int>(teams), threads)
        .set_scratch_size(0, Kokkos::PerTeam(job.scratch_bytes()));
  };
  const int most_threads = policy(1).team_size_max(job, Kokkos::ParallelForTag());
  Kokkos::parallel_for(label, policy(std::min(job.threads(), most_threads)), job);
}

/// An atomic addition in a team's scratch memory.
template <class Team, class T>
KOKKOS_FORCEINLINE_FUNCTION void add_in_team([[maybe_unused]] const Team& team, T* to, T amount) {
  if constexpr (requires { team.add(to, amount); }) {
    team.add(to, amount);
  } else {
    Kokkos::atomic_add(to, amount);
  }
}

/// Reads a word of a team's scratch memory that atomics may be changing.
template <class Team, class T>
KOKKOS_FORCEINLINE_FUNCTION T read_in_team([[maybe_unused]] const Team& team, T* from) {
  if constexpr (requires { team.read(from); }) {
    return team.read(from);
  } else {
    return Kokkos::atomic_load(from);
  }
}

/// How jobs whose operator takes any kind of team are launched. A backend may have a faster way,
/// with the same members.
struct KokkosTeams {
  /// What a team may ask for. Kokkos's limit leaves out what it keeps for itself.
  template <class Exec>
  static std::size_t most_scratch_bytes(const Exec& /*exec*/) {
    const std::size_t stated = Kokkos::TeamPolicy<Exec>::scratch_size_max(0);
    return std::min<std::size_t>(stated - 1024, 33 << 10);
  }

  /// How many teams of a job fill the device.
  template <class Exec, class Job>
  static Index resident(const Exec& exec, const Job& job) {
    return ceil_div(exec.concurrency(), job.threads());
  }

  template <class Exec, class Job>
  static void run(const char* label, const Exec& exec, Index teams, const Job& job) {
    run_teams(label, exec, teams, job);
  }
};

}  // namespace assay::detail
