#pragma once

// Faster ways to write a copy. docs/spellings.md quotes them.

#include <assay/pack.hpp>

#include "families/mdrange/grid.hpp"

namespace assay::bench {

inline void transpose_through_scratch(const Field<2, Kokkos::LayoutLeft>& in,
                                      const Field<2, Kokkos::LayoutRight>& out) {
  using Policy = Kokkos::TeamPolicy<Backend>;
  constexpr int edge = on_host ? 64 : 32;
  // The spare column spreads each column over all banks of the scratch memory.
  using Tile = Kokkos::View<double[edge][edge + 1], Kokkos::LayoutRight,
                            Backend::scratch_memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  const int level = on_host ? 1 : 0;
  const int down = (in.extent_int(0) + edge - 1) / edge;
  const int across = (in.extent_int(1) + edge - 1) / edge;
  Policy policy(down * across, on_host ? 1 : 8, on_host ? 1 : edge);
  policy.set_scratch_size(level, Kokkos::PerTeam(Tile::shmem_size()));
  Kokkos::parallel_for(
      "assay::copy::transpose", policy, KOKKOS_LAMBDA(const Policy::member_type& team) {
        const Tile tile(team.team_scratch(level));
        const int i0 = team.league_rank() / across * edge;
        const int j0 = team.league_rank() % across * edge;
        const int rows = Kokkos::min(int{edge}, in.extent_int(0) - i0);
        const int columns = Kokkos::min(int{edge}, in.extent_int(1) - j0);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, columns), [&](int j) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, rows),
                               [&](int i) { tile(j, i) = in(i0 + i, j0 + j); });
        });
        team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, rows), [&](int i) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, columns),
                               [&](int j) { out(i0 + i, j0 + j) = tile(j, i); });
        });
      });
}

template <class T>
void fill_in_packs(const Array<T>& out, T value) {
  using Wide = assay::Pack<T, 16 / sizeof(T)>;
  const Index size = std::ssize(out);
  Kokkos::parallel_for(
      "assay::copy::fill", Kokkos::RangePolicy<Backend>(0, assay::pack_count<Wide::lanes>(size)),
      KOKKOS_LAMBDA(Index pack) {
        const Index first = pack * Wide::lanes;
        if (first + Wide::lanes <= size) {
          *reinterpret_cast<Wide*>(&out(first)) = Wide(value);
        } else {
          for (Index i = first; i < size; ++i) out(i) = value;
        }
      });
}

}  // namespace assay::bench
