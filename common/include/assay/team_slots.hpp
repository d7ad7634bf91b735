#pragma once

#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/lock.hpp>
#include <assay/detail/refuse.hpp>

#include <algorithm>
#include <cmath>
#include <thread>

namespace assay {

/// Gives each running team an index that no other running team has, so that temporary memory need
/// only be as large as the teams that run at once, not as the league. Capture it by value.
template <class Exec = Kokkos::DefaultExecutionSpace>
class TeamSlots {
 public:
  /// A team's hold on a slot, until the end of the scope. The whole team must leave that scope.
  template <class Team>
  class [[nodiscard]] Lease {
   public:
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    KOKKOS_FUNCTION ~Lease() {
      team_.team_barrier();
      // With the barrier, this publishes the writes of the whole team.
      Kokkos::single(Kokkos::PerTeam(team_), [lock = lock_] { detail::unlock(lock); });
    }

    [[nodiscard]] KOKKOS_FUNCTION int index() const { return index_; }

   private:
    friend TeamSlots;
    KOKKOS_FUNCTION Lease(const Team& team, int* lock, int index)
        : team_(team), lock_(lock), index_(index) {}

    const Team& team_;
    int* lock_;
    int index_;
  };

  /// On a GPU, `overprovision` times as many slots as teams shortens the search for a free one.
  template <class... Properties>
  explicit TeamSlots(const Kokkos::TeamPolicy<Properties...>& policy, double overprovision = 1.0) {
    static_assert(std::is_same_v<typename Kokkos::TeamPolicy<Properties...>::execution_space, Exec>,
                  "assay::TeamSlots needs a policy of its own execution space.");
    if (!std::isfinite(overprovision) || overprovision < 1.0) {
      detail::refuse("assay::TeamSlots needs a finite overprovision of 1 or more, not ",
                     overprovision);
    }
    const Exec& exec = policy.space();
    const int league = policy.league_size();
    // Kokkos::AUTO leaves the team size negative until the launch.
    concurrent_teams_ = std::min(
        league, detail::SpaceFacts<Exec>::resident_teams(exec, std::max(1, policy.team_size())));
    size_ = detail::is_host<Exec>
                ? concurrent_teams_
                : static_cast<int>(std::min<double>(league, concurrent_teams_ * overprovision));
    locks_ = Locks(Kokkos::view_alloc(exec, "assay::TeamSlots"),
                   static_cast<std::size_t>(size_) * lock_spacing);
  }

  /// How many of the policy's teams can run at once.
  [[nodiscard]] KOKKOS_FUNCTION int concurrent_teams() const { return concurrent_teams_; }
  [[nodiscard]] KOKKOS_FUNCTION int size() const { return size_; }

  /// The whole team calls it, and holds one lease at a time. A team that finds every slot taken
  /// waits for teams that are running and wait for nothing, so there is no deadlock.
  template <class Team>
  KOKKOS_FUNCTION Lease<Team> acquire(const Team& team) const {
    int index = 0;
    Kokkos::single(
        Kokkos::PerTeam(team), [&](int& found) { found = lock_free_slot(first_choice(team)); },
        index);
    return {team, lock_of(index), index};
  }

 private:
  using Locks = Kokkos::View<int*, typename Exec::memory_space>;

  /// A cache line for each lock on a host, a 32-byte sector on a GPU.
  static constexpr int lock_spacing = detail::is_host<Exec> ? 16 : 8;

  [[nodiscard]] KOKKOS_FUNCTION int* lock_of(int index) const {
    return locks_.data() + detail::Index{index} * lock_spacing;
  }

  /// A host thread runs neighbouring teams, and keeps one slot in its cache. A GPU runs
  /// neighbouring teams at the same time.
  template <class Team>
  KOKKOS_FUNCTION int first_choice(const Team& team) const {
    if (size_ == 0) Kokkos::abort("assay::TeamSlots was made for an empty league and has no slot");
    if constexpr (detail::is_host<Exec>) {
      return static_cast<int>(detail::Index{team.league_rank()} * size_ / team.league_size());
    } else {
      return team.league_rank() % size_;
    }
  }

  [[nodiscard]] KOKKOS_FUNCTION int lock_free_slot(const int first) const {
    int index = first;
    while (!detail::try_lock(lock_of(index))) {
      index = index + 1 == size_ ? 0 : index + 1;
      KOKKOS_IF_ON_HOST((if (index == first) std::this_thread::yield();))
    }
    return index;
  }

  Locks locks_;
  int concurrent_teams_;
  int size_;
};

template <class... Properties>
TeamSlots(const Kokkos::TeamPolicy<Properties...>&, double = 1.0)
    -> TeamSlots<typename Kokkos::TeamPolicy<Properties...>::execution_space>;

}  // namespace assay
