// Giving each running team temporary memory of its own.

#include <assay/team_policy.hpp>
#include <assay/team_slots.hpp>

#include "assay/bench.hpp"

namespace assay::bench::slots {

using Policy = Kokkos::TeamPolicy<Backend>;
using Team = Policy::member_type;
using Token = Kokkos::Experimental::UniqueToken<Backend>;
using TeamToken = Kokkos::Experimental::AcquireTeamUniqueToken<Policy>;

constexpr int slot_length = 128;

struct Mark {
  KOKKOS_FUNCTION Index operator()(Index team) const { return noise(team, 0, 50); }
};

/// Each team fills its slot with its mark, and reads one entry back: a shared slot shows.
template <class Slots>
struct UseSlot {
  Slots slots;
  Array<double, Backend> memory, out;

  KOKKOS_FUNCTION void use(const Team& team, int slot) const {
    const int rank = team.league_rank();
    double* const own = &memory(Index{slot} * slot_length);
    const auto mark = static_cast<double>(Mark()(rank));
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, int{slot_length}),
                         [&](int k) { own[k] = mark; });
    team.team_barrier();
    Kokkos::single(Kokkos::PerTeam(team), [&] { out(rank) = own[rank % slot_length]; });
  }

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    if constexpr (std::is_same_v<Slots, Token>) {
      const TeamToken token(slots, team);
      use(team, token.value());
    } else {
      const auto lease = slots.acquire(team);
      use(team, lease.index());
    }
  }
};

/// On a GPU, both variants get half as many slots again as teams can run.
constexpr double overprovision = 1.5;

template <class Slots, class Exec = Backend>
Slots slots_for(const Policy& policy) {
  if constexpr (!std::is_same_v<Slots, Token>) {
    return TeamSlots(policy, overprovision);
  } else if constexpr (detail::is_host<Exec>) {
    return Slots(Exec());
  } else {
    return Slots(TeamSlots(policy, overprovision).size(), Exec());
  }
}

template <class Slots>
struct League {
  Policy policy;
  Slots slots;
  Array<double> memory, out;

  explicit League(Index teams)
      : policy(default_team_policy(Backend(), teams, slot_length)),
        slots(slots_for<Slots>(policy)),
        memory(make_array<double>("assay::slots::memory", Index{slots.size()} * slot_length,
                                  Poison<double>())),
        out(make_array<double>("assay::slots::out", teams, Poison<double>())) {
    if constexpr (std::is_same_v<Slots, Token>) {
      policy.set_scratch_size(0, Kokkos::PerTeam(TeamToken::shmem_size()));
    }
  }
};

template <class Slots>
void add_variant(Family& family, const Variant& variant) {
  using Data = League<Slots>;
  const Index teams = family.sizes().at_most(100'000, 10'007);
  const Operation<Data> acquire{
      .name = "acquire",
      .type = "double",
      .size = teams,
      .work = items(teams),
      .footprint = static_cast<double>(teams) * sizeof(double),
      .reference = writes(&Data::out, Mark()),
      // On a host, it passes cache lines from core to core as contended atomics do.
      .measures_neighbours = detail::is_host<Backend>};
  family.add(acquire, variant, [](const Data& d) {
    Kokkos::parallel_for("assay::slots", d.policy, UseSlot<Slots>{d.slots, d.memory, d.out});
  });
}

void add_rows(Family& family) {
  add_variant<Token>(family, variants::kokkos());
  add_variant<TeamSlots<Backend>>(family, variants::tuned("assay::TeamSlots"));
}

const Registration registration("slots", add_rows, 70);

}  // namespace assay::bench::slots
