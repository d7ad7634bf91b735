#pragma once

// A faster way to write a sparse product. docs/spellings.md quotes it.

#include "families/irregular/data.hpp"
#include "families/usual_size.hpp"

namespace assay::bench::irregular {

inline void multiply_with_vector_lanes(const SparseProduct& p) {
  using Policy = Kokkos::TeamPolicy<Backend>;
  constexpr Index rows_per_team = on_host ? 1024 : 32;
  const Index rows = std::ssize(p.y);
  const Policy policy(static_cast<int>((rows + rows_per_team - 1) / rows_per_team),
                      on_host ? 1 : rows_per_team, on_host ? 1 : 8);
  Kokkos::parallel_for(
      "assay::spmv::lanes", policy, KOKKOS_LAMBDA(const Policy::member_type& team) {
        const Index first = team.league_rank() * rows_per_team;
        const Index end = Kokkos::min(first + rows_per_team, rows);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, end), [&](Index row) {
          double sum = 0;
          Kokkos::parallel_reduce(
              Kokkos::ThreadVectorRange(team, p.starts(row), p.starts(row + 1)),
              [&](Index k, double& part) { part += p.values(k) * p.x(p.columns(k)); }, sum);
          Kokkos::single(Kokkos::PerThread(team), [&] { p.y(row) = sum; });
        });
      });
}

}  // namespace assay::bench::irregular
