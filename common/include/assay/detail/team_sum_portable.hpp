#pragma once

// A team's ordered sums, written with Kokkos's own means.

#include <assay/detail/ordered_sum.hpp>

namespace assay::detail {

/// One thread adds all terms, and tells the team.
template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T portable_team_serial_sum(const Team& team, const Term& term, Index begin,
                                                  Index end) {
  T sum = zero<T>();
  Kokkos::single(
      Kokkos::PerTeam(team), [&](T& result) { result = serial_sum<T>(term, begin, end); }, sum);
  return sum;
}

/// Threads take whole blocks in turn, and tell the team their sums.
template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T portable_team_reproducible_sum(const Team& team, const Term& term,
                                                        Index begin, Index end) {
  PairwiseSum<T> total;
  const Index round = Index{team.team_size()} * sum_block;
  for (Index start = begin; start < end; start += round) {
    const Index first = start + Index{team.team_rank()} * sum_block;
    T own = zero<T>();
    Kokkos::single(
        Kokkos::PerThread(team),
        [&](T& sum) { sum = reproducible_sum<T>(term, first, lesser(first + sum_block, end)); },
        own);
    const Index owners = ceil_div(lesser(end - start, round), sum_block);
    for (int owner = 0; owner < owners; ++owner) {
      T sum = own;
      if (team.team_size() > 1) team.team_broadcast(sum, owner);
      total.add(sum);
    }
  }
  return total.total();
}

}  // namespace assay::detail
