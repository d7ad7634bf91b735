#pragma once

#include <assay/detail/lock.hpp>
#include <assay/detail/space_facts.hpp>

#include <atomic>
#include <cstdint>

namespace assay::detail {

/// Gives each team on a GPU a number above 0 that no other running team has, even in another
/// kernel. Kokkos copies a kernel on the host for each launch, and each such copy draws a number of
/// its own.
template <class Exec, bool IsHost = is_host<Exec>>
class TeamIdentity {
 public:
  TeamIdentity() = default;
  KOKKOS_FUNCTION TeamIdentity(const TeamIdentity& other) : launch_(other.for_a_copy()) {}
  KOKKOS_FUNCTION TeamIdentity& operator=(const TeamIdentity& other) {
    launch_ = other.for_a_copy();
    return *this;
  }

  template <class Team>
  [[nodiscard]] KOKKOS_FUNCTION Lock of(const Team& team) const {
    const Lock own = SpaceFacts<Exec>::team_identity(team.league_rank());
    // A backend that can tell its launches apart has filled the upper half itself.
    return own >> 32 != 0 ? own : Lock{launch_} << 32 | own;
  }

 private:
  [[nodiscard]] KOKKOS_FUNCTION std::uint32_t for_a_copy() const {
    KOKKOS_IF_ON_HOST((return draw();))
    KOKKOS_IF_ON_DEVICE((return launch_;))
  }

  static std::uint32_t draw() {
    static std::atomic<std::uint32_t> copies{0};
    return ++copies;
  }

  std::uint32_t launch_ = 0;
};

/// On a host, the team's first thread stands for it.
template <class Exec>
class TeamIdentity<Exec, true> {
 public:
  template <class Team>
  [[nodiscard]] KOKKOS_FUNCTION Lock of(const Team& team) const {
    return SpaceFacts<Exec>::team_identity(team.league_rank());
  }
};

}  // namespace assay::detail
