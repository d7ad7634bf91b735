#pragma once

// What portable code needs to know of an execution space, and Kokkos has no portable call for.

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <cstdint>
#include <thread>
#include <tuple>

namespace assay::detail {

template <class Exec>
inline constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Work that shares a key never overlaps in time, so it may share scratch memory.
/// It is a device, a queue and a host thread. The default stream has one handle on every device.
using QueueKey = std::tuple<int, std::uintptr_t, std::thread::id>;

inline std::uint64_t identity_of_this_thread() {
  thread_local char own = 0;
  return reinterpret_cast<std::uintptr_t>(&own);
}

/// The facts of `Exec`, with the members of UsualSpaceFacts. <assay/backend/spaces.hpp> defines it.
template <class Exec>
struct SpaceFacts;

/// What holds unless a backend says otherwise.
template <class Exec>
struct UsualSpaceFacts {
  /// Whether a launch returns only when it is done, so that the caller may work in its place.
  static constexpr bool is_synchronous = is_host<Exec>;

  static constexpr int warp_size = 32;

  static QueueKey queue_key(const Exec& /*exec*/) { return {0, 0, std::this_thread::get_id()}; }

  /// A number above 0 that no other running team has. On a GPU, that is only among the teams of one
  /// launch, unless its backend knows better. The team's first thread asks.
  KOKKOS_FUNCTION static std::uint64_t team_identity([[maybe_unused]] int league_rank) {
    KOKKOS_IF_ON_HOST((return identity_of_this_thread();))
    KOKKOS_IF_ON_DEVICE((return league_rank + std::uint64_t{1};))
  }

  /// An upper bound on the teams of `team_size` threads that run at once.
  static int resident_teams(const Exec& exec, int team_size) {
    return std::max(1, exec.concurrency() / team_size);
  }
};

template <class Exec>
inline constexpr bool is_synchronous = SpaceFacts<Exec>::is_synchronous;

}  // namespace assay::detail
