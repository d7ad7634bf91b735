#pragma once

// A step of a toy rain scheme, written as a climate model's column physics is: a team for each
// column, and packs of levels. Level 0 is the top of the atmosphere.

#include <assay/assay.hpp>

namespace rain {

using Exec = Kokkos::DefaultExecutionSpace;
using Team = Kokkos::TeamPolicy<Exec>::member_type;

/// One vector that every CPU has. A GPU's threads are its lanes.
inline constexpr int lanes =
    Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible ? 2 : 1;
using Pack = assay::Pack<double, lanes>;
using Field = Kokkos::View<Pack**, Kokkos::LayoutRight, Exec>;

inline constexpr double surface_temperature = 290;
inline constexpr double saturation_per_degree = 1.0 / 16384;
inline constexpr double latent_heat = 2048;

struct Step {
  int levels;
  Field temperature, vapour, thickness;
  /// The results: the vapour that is left, the rain that falls out of each level, and the heat that
  /// each column has gained.
  Field new_vapour, rain_flux;
  Kokkos::View<double*, Exec> heating;
  assay::Workspace<Pack, Exec> workspace;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const int column = team.league_rank();
    const auto t = assay::subview(temperature, column);
    const auto q = assay::subview(vapour, column);
    const auto dp = assay::subview(thickness, column);
    const auto q_new = assay::subview(new_vapour, column);
    const auto lease = workspace.acquire(team);
    const auto condensed = lease.take();

    // Where the air is supersaturated and warmer air lies below, the excess vapour condenses.
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, t.extent_int(0)), [&](int i) {
      const Pack warming = assay::next_levels(t, i, levels, surface_temperature) - t(i);
      const Pack saturation = t(i) * saturation_per_degree;
      Pack left = q(i);
      left.set(left > saturation && warming > 0.0, saturation);
      condensed(i) = (q(i) - left) * dp(i);
      q_new(i) = left;
    });
    team.team_barrier();

    assay::team_scan<assay::Order::fast>(team, 0, levels, condensed.view(),
                                         assay::subview(rain_flux, column));
    const double heat = assay::view_reduce<assay::Order::fast>(
        team, 0, levels, [&](std::int64_t i) { return condensed(i) * latent_heat; });
    Kokkos::single(Kokkos::PerTeam(team), [&] { heating(column) = heat; });
  }
};

}  // namespace rain
