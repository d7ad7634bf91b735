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

}  // namespace assay::detail
