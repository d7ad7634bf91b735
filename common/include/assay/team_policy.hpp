#pragma once

#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/refuse.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>

namespace assay {
namespace detail {

/// Enough warps to hide latency, and few enough to leave registers for large column kernels.
inline constexpr Index largest_default_team = 128;

constexpr Index default_gpu_team_size(Index inner, int warp_size) {
  return round_up(std::clamp<Index>(inner, 1, largest_default_team), warp_size);
}

template <class Exec>
struct EmptyTeamKernel {
  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Exec>::member_type& /*team*/) const {}
};

template <class Exec>
Kokkos::TeamPolicy<Exec> league_of(const Exec& exec, Index league, Index team_size) {
  constexpr int largest = std::numeric_limits<int>::max();
  if (league < 0 || league > largest) {
    refuse("assay: a league has from 0 to ", largest, " teams, not ", league);
  }
  return Kokkos::TeamPolicy<Exec>(exec, static_cast<int>(league), static_cast<int>(team_size));
}

}  // namespace detail

/// The largest team of `exec`. On a GPU, a kernel that needs many registers may allow less.
template <class Exec>
  requires Kokkos::is_execution_space_v<Exec>
int max_team_size(const Exec& exec) {
  return Kokkos::TeamPolicy<Exec>(exec, 1, 1)
      .team_size_max(detail::EmptyTeamKernel<Exec>(), Kokkos::ParallelForTag());
}

/// `league` teams of exactly `team_size` threads.
template <class Exec>
  requires Kokkos::is_execution_space_v<Exec>
Kokkos::TeamPolicy<Exec> team_policy(const Exec& exec, std::int64_t league,
                                     std::int64_t team_size) {
  const int limit = max_team_size(exec);
  if (team_size < 1 || team_size > limit) {
    detail::refuse("assay: a team on ", Exec::name(), " has from 1 to ", limit, " threads, not ",
                   team_size);
  }
  return detail::league_of(exec, league, team_size);
}

/// `league` teams for loops of `inner` iterations: one thread each on a host; on a GPU, `inner`
/// rounded up to whole warps, at most 128.
template <class Exec>
  requires Kokkos::is_execution_space_v<Exec>
Kokkos::TeamPolicy<Exec> default_team_policy(const Exec& exec, std::int64_t league,
                                             std::int64_t inner) {
  if (inner < 0) detail::refuse("assay: an inner length is 0 or more, not ", inner);
  return detail::league_of(exec, league,
                           detail::is_host<Exec> ? 1
                                                 : detail::default_gpu_team_size(
                                                       inner, detail::SpaceFacts<Exec>::warp_size));
}

}  // namespace assay
