#pragma once

#include <assay/backend/spaces.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/lock.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/team_identity.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <thread>

namespace assay {
namespace detail {

/// The overloads for a temporary lease or block call this, so that they don't compile.
template <class Held>
KOKKOS_FUNCTION const Held& used_without_a_name(const Held* held) {
  static_assert(sizeof(Held) == 0,
                "assay: a lease or a block that has no name is returned at the end of the "
                "statement, and its next holder gets the same memory. Keep it in a variable.");
  return *held;
}

}  // namespace detail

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
      // Kokkos::single would cost each warp of a GPU a hundred cycles.
      Kokkos::parallel_for(Kokkos::TeamVectorRange(team_, 1),
                           [lock = lock_](int /*only*/) { detail::unlock(lock); });
    }

    [[nodiscard]] KOKKOS_FUNCTION int index() const& { return index_; }
    [[nodiscard]] KOKKOS_FUNCTION int index() const&& {
      return detail::used_without_a_name(this).index();
    }

   private:
    friend TeamSlots;
    KOKKOS_FUNCTION Lease(const Team& team, detail::Lock* lock, int index)
        : team_(team), lock_(lock), index_(index) {}

    const Team& team_;
    detail::Lock* lock_;
    int index_;
  };

  /// One that has no slot, to be assigned to later.
  TeamSlots() = default;

  /// The `size()` of slots that are made with these arguments.
  template <class... Properties>
  static int size_for(const Kokkos::TeamPolicy<Properties...>& policy, double overprovision = 1.0) {
    const int league = policy.league_size();
    // Kokkos::AUTO leaves the team size negative until the launch.
    const double resident =
        detail::SpaceFacts<Exec>::resident_teams(policy.space(), std::max(1, policy.team_size()));
    return static_cast<int>(
        std::min<double>(league, detail::is_host<Exec> ? resident : resident * overprovision));
  }

  /// On a GPU, `overprovision` times as many slots as teams shortens the search for a free one.
  template <class... Properties>
  explicit TeamSlots(const Kokkos::TeamPolicy<Properties...>& policy, double overprovision = 1.0) {
    static_assert(std::is_same_v<typename Kokkos::TeamPolicy<Properties...>::execution_space, Exec>,
                  "assay::TeamSlots needs a policy of its own execution space.");
    // By its bits, since -ffinite-math-only would hide a NaN. Positive doubles rise with theirs.
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    if (bits(overprovision) < bits(1) ||
        bits(overprovision) > bits(std::numeric_limits<double>::max())) {
      detail::refuse("assay::TeamSlots needs a finite overprovision of 1 or more, not ",
                     overprovision);
    }
    concurrent_teams_ = size_for(policy);
    size_ = size_for(policy, overprovision);
    locks_ = Locks(Kokkos::view_alloc(policy.space(), "assay::TeamSlots"),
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
    Kokkos::single(Kokkos::PerTeam(team), [&](int& found) { found = lock_free_slot(team); }, index);
    return {team, lock_of(index), index};
  }

 private:
  using Locks = Kokkos::View<detail::Lock*, typename Exec::memory_space>;

  /// A cache line for each lock on a host, a 32-byte sector on a GPU.
  static constexpr int lock_spacing = detail::is_host<Exec> ? 8 : 4;

  [[nodiscard]] KOKKOS_FUNCTION detail::Lock* lock_of(int index) const {
    return locks_.data() + detail::Index{index} * lock_spacing;
  }

  /// A host thread runs neighbouring teams, and keeps one slot in its cache. A GPU runs
  /// neighbouring teams at the same time.
  template <class Team>
  KOKKOS_FUNCTION int first_choice(const Team& team) const {
    if (size_ == 0)
      detail::stop("assay::TeamSlots has no slot: it was made for an empty league, or by default");
    if constexpr (detail::is_host<Exec>) {
      return static_cast<int>(detail::Index{team.league_rank()} * size_ / team.league_size());
    } else {
      return team.league_rank() % size_;
    }
  }

  template <class Team>
  [[nodiscard]] KOKKOS_FUNCTION int lock_free_slot(const Team& team) const {
    const detail::Lock own = identity_.of(team);
    const int first = first_choice(team);
    int index = first;
    while (const detail::Lock holder = detail::try_lock(lock_of(index), own)) {
      if (holder == own)
        detail::stop("assay: a team acquired twice from one TeamSlots or Workspace");
      index = index + 1 == size_ ? 0 : index + 1;
      KOKKOS_IF_ON_HOST((if (index == first) std::this_thread::yield();))
    }
    return index;
  }

  Locks locks_;
  detail::TeamIdentity<Exec> identity_;
  int concurrent_teams_ = 0;
  int size_ = 0;
};

template <class... Properties>
TeamSlots(const Kokkos::TeamPolicy<Properties...>&, double = 1.0)
    -> TeamSlots<typename Kokkos::TeamPolicy<Properties...>::execution_space>;

}  // namespace assay
