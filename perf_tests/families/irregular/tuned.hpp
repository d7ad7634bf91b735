#pragma once

// Faster ways to write a histogram and a sparse product. docs/spellings.md quotes them.

#include <Kokkos_ScatterView.hpp>

#include "families/irregular/data.hpp"
#include "families/usual_size.hpp"

namespace assay::bench::irregular {

inline void count_in_a_scatter_view(const Array<int>& samples, Array<int> bins) {
  Kokkos::deep_copy(Backend(), bins, 0);
  Kokkos::Experimental::ScatterView<int*, Kokkos::LayoutRight, Backend> counts(bins);
  Kokkos::parallel_for(
      "assay::histogram::scatter_view", Kokkos::RangePolicy<Backend>(0, samples.size()),
      KOKKOS_LAMBDA(Index i) { counts.access()(samples(i)) += 1; });
  Kokkos::Experimental::contribute(bins, counts);
}

inline void count_in_team_scratch(const Array<int>& samples, const Array<int>& bins) {
  using Policy = Kokkos::TeamPolicy<Backend>;
  using Counts = Kokkos::View<int[bin_count], Backend::scratch_memory_space,
                              Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  constexpr Index share = 1 << 15;
  const Index size = std::ssize(samples);
  Policy policy(static_cast<int>((size + share - 1) / share), on_host ? 1 : 256);
  policy.set_scratch_size(0, Kokkos::PerTeam(Counts::shmem_size()));
  Kokkos::deep_copy(Backend(), bins, 0);
  Kokkos::parallel_for(
      "assay::histogram::scratch", policy, KOKKOS_LAMBDA(const Policy::member_type& team) {
        const Counts counts(team.team_scratch(0));
        const auto each_bin = Kokkos::TeamThreadRange(team, int{bin_count});
        Kokkos::parallel_for(each_bin, [&](int bin) { counts(bin) = 0; });
        team.team_barrier();
        const Index first = team.league_rank() * share;
        const auto length = static_cast<int>(Kokkos::min(Index{share}, size - first));
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, length), [&](int i) {
          if (on_host) {
            ++counts(samples(first + i));  // The team is one thread.
          } else {
            Kokkos::atomic_inc(&counts(samples(first + i)));
          }
        });
        team.team_barrier();
        Kokkos::parallel_for(each_bin,
                             [&](int bin) { Kokkos::atomic_add(&bins(bin), counts(bin)); });
      });
}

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
