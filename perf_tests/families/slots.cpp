#include <assay/team_policy.hpp>
#include <assay/team_slots.hpp>

#include "families/families.hpp"
#include "harness/backend.hpp"
#include "harness/validate.hpp"

namespace assay::perf {
namespace slots {

using Team = Kokkos::TeamPolicy<Backend>::member_type;
using Token = Kokkos::Experimental::UniqueToken<Backend>;
using TeamToken = Kokkos::Experimental::AcquireTeamUniqueToken<Kokkos::TeamPolicy<Backend>>;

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

template <class Slots>
Trial trial(const Kokkos::TeamPolicy<Backend>& policy, const Slots& slots) {
  const UseSlot<Slots> kernel{
      slots,
      make_array<double, Backend>("assay::slots::memory", Index{slots.size()} * slot_length,
                                  Poison<double>()),
      make_array<double, Backend>("assay::slots::out", policy.league_size(), Poison<double>())};
  return writing<Backend>(kernel.out, Mark(),
                          [=] { Kokkos::parallel_for("assay::slots", policy, kernel); });
}

/// On a GPU, both get half as many slots again as teams can run.
constexpr double overprovision = 1.5;

Trial with_token(Index league) {
  auto policy = default_team_policy(Backend(), league, slot_length);
  policy.set_scratch_size(0, Kokkos::PerTeam(TeamToken::shmem_size()));
  if constexpr (backend::is_host<Backend>) {
    return trial(policy, Token(Backend()));
  } else {
    return trial(policy, Token(TeamSlots(policy, overprovision).size(), Backend()));
  }
}

Trial with_slots(Index league) {
  const auto policy = default_team_policy(Backend(), league, slot_length);
  return trial(policy, TeamSlots(policy, overprovision));
}

}  // namespace slots

void add_slots_rows(Rows& rows, Sizes& sizes) {
  const Index league = sizes.at_most(100'000, 10'007);
  for (const auto& [variant, prepare] :
       {std::pair{"kokkos", &slots::with_token}, {"tuned", &slots::with_slots}}) {
    rows.push_back(
        {.name = row_name("slots", "acquire", variant, "double", league),
         .work = {.items = static_cast<double>(league)},
         .footprint = static_cast<double>(league) * sizeof(double),
         .prepare = [league, make = prepare](DataCache& /*cache*/) { return make(league); }});
  }
}

}  // namespace assay::perf
