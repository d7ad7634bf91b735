#pragma once

// What portable code needs to know of an execution space, and Kokkos has no portable call for.

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <cstdint>
#include <thread>
#include <utility>

namespace assay::detail {

template <class Exec>
inline constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Work that shares a key never overlaps in time, so it may share scratch memory.
using QueueKey = std::pair<std::uintptr_t, std::thread::id>;

/// The facts of `Exec`, with the members of UsualSpaceFacts. <assay/backend/spaces.hpp> defines it.
template <class Exec>
struct SpaceFacts;

/// What holds unless a backend says otherwise.
template <class Exec>
struct UsualSpaceFacts {
  /// Whether a launch returns only when it is done, so that the caller may work in its place.
  static constexpr bool is_synchronous = is_host<Exec>;

  static constexpr int warp_size = 32;

  static QueueKey queue_key(const Exec& /*exec*/) { return {0, std::this_thread::get_id()}; }

  /// An upper bound on the teams of `team_size` threads that run at once.
  static int resident_teams(const Exec& exec, int team_size) {
    return std::max(1, exec.concurrency() / team_size);
  }
};

template <class Exec>
inline constexpr bool is_synchronous = SpaceFacts<Exec>::is_synchronous;

}  // namespace assay::detail
