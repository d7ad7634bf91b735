#pragma once

// A team's sums, written with Kokkos's own means.

#include <assay/detail/exact_sum.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/space_facts.hpp>

namespace assay::detail {

template <class Team>
KOKKOS_FORCEINLINE_FUNCTION bool is_one_host_thread(const Team& team) {
  return is_host<typename Team::execution_space> && team.team_size() == 1;
}

template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T portable_team_fast_sum(const Team& team, const Term& term, Index begin,
                                                Index end) {
  // Kokkos's loop is one chain of additions, and the lanes of the reproducible order are many.
  if (is_one_host_thread(team)) return reproducible_sum<T>(term, begin, end);
  T sum = zero<T>();
  Kokkos::parallel_reduce(
      Kokkos::TeamVectorRange(team, begin, end < begin ? begin : end),
      [&](Index k, T& partial) { partial += term(k); }, Kokkos::Sum<T>(sum));
  return sum;
}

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

/// Each thread has a sum of its own. Only the few words that any of them has used go round the
/// team.
template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T portable_team_exact_sum(const Team& team, const Term& term, Index begin,
                                                 Index end) {
  ExactSum<T> sum;
  Kokkos::single(Kokkos::PerThread(team), [&] {
    // Shares start where packs do, so that no pack is evaluated twice.
    constexpr Index lanes = terms_per_pack<Term>;
    const Index origin = begin - (begin % lanes + lanes) % lanes;
    const Index share = round_up(ceil_div(end - origin, team.team_size()), lanes);
    const Index first = origin + team.team_rank() * share;
    for (Index k = first < begin ? begin : first; k < lesser(first + share, end); ++k)
      sum += term(k);
    // The words of up to 2^30 terms can be added as they are.
    if (end - begin > 1 << 30) normalize(sum.words);
  });
  // A thread's other vector lanes have added nothing.
  const auto of_thread = [&](ExactWord own) {
    ExactWord value = own;
    Kokkos::single(Kokkos::PerThread(team), [&](ExactWord& told) { told = own; }, value);
    return value;
  };
  for (int done = 0; done < ExactWords::count;) {
    int next = done;
    while (next < ExactWords::count && sum.words[next] == 0) ++next;
    next = static_cast<int>(of_thread(next));
    team.team_reduce(Kokkos::Min<int>(next));
    if (next == ExactWords::count) break;
    ExactWord word = of_thread(sum.words[next]);
    team.team_reduce(Kokkos::Sum<ExactWord>(word));
    sum.words[next] = word;
    done = next + 1;
  }
  return sum.value();
}

}  // namespace assay::detail
