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

/// The value of one thread, in all. A GPU's team may have room for only 24 bytes of a broadcast,
/// and Kokkos doesn't check that, so a larger value goes in pieces.
template <class T, class Team>
KOKKOS_FORCEINLINE_FUNCTION T told_by(const Team& team, int teller, T value) {
  struct Piece {
    std::uint64_t words[3];
  };
  if constexpr (sizeof(T) <= sizeof(Piece)) {
    if (!is_one_host_thread(team)) team.team_broadcast(value, teller);
  } else {
    auto* const bytes = reinterpret_cast<unsigned char*>(&value);
    for (std::size_t done = 0; done < sizeof(T) && team.team_size() > 1; done += sizeof(Piece)) {
      const std::size_t size = sizeof(T) - done < sizeof(Piece) ? sizeof(T) - done : sizeof(Piece);
      Piece piece{};
      __builtin_memcpy(&piece, bytes + done, size);
      team.team_broadcast(piece, teller);
      __builtin_memcpy(bytes + done, &piece, size);
    }
  }
  return value;
}

/// On a GPU, so many threads share the lanes of a block. More would have fewer loads to wait for,
/// but the team has to be told each one's sum.
inline constexpr int members_per_block = 8;

/// A member's lanes of the `count` terms from `first` on, folded in halves.
template <class T, class Term>
KOKKOS_FORCEINLINE_FUNCTION T share_of_lanes(const Term& term, Index first, int count, int member) {
  constexpr int lanes = sum_lanes / members_per_block;

  T sums[lanes];
  for (T& sum : sums) sum = zero<T>();
  ASSAY_NO_UNROLL
  for (int k = member; k < count; k += sum_lanes) {
    T terms[lanes];
    ASSAY_UNROLL
    for (int i = 0; i < lanes; ++i) {
      const int place = k + i * members_per_block;
      if constexpr (is_stored<Term>) {  // Loads that need no branch are in flight together.
        terms[i] = term(first + (place < count ? place : member));
      } else {
        terms[i] = place < count ? rounded_term<T>(term, first + place) : zero<T>();
      }
    }
    ASSAY_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if (k + i * members_per_block < count) add_to(sums[i], terms[i]);
    }
  }
  return fold_halves<lanes>(sums);
}

/// Threads take the members' shares of the blocks in turn, and tell the team their sums. This needs
/// a third of the registers that a thread with all lanes does.
template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T team_sum_by_members(const Team& team, const Term& term, Index begin,
                                             Index end) {
  // Shares are numbered so that to add them in pairs is to fold each block's members in halves.
  const auto sum_of_share = [&](Index share) {
    const Index first = begin + share / members_per_block * sum_block;
    const int member =
        with_bits_reversed<members_per_block>(static_cast<int>(share % members_per_block));
    const auto count = static_cast<int>(end < first ? 0 : lesser(end - first, sum_block));
    if constexpr (is_stored<Term>) {
      return share_of_lanes<T>(term, first, count, member);
    } else {  // Only one of the thread's vector lanes may call a user's function.
      T own = zero<T>();
      Kokkos::single(
          Kokkos::PerThread(team),
          [&](T& sum) { sum = share_of_lanes<T>(term, first, count, member); }, own);
      return own;
    }
  };

  if (end - begin <= sum_block && team.team_size() >= members_per_block) {
    T own = zero<T>();
    if constexpr (is_stored<Term>) {
      // No thread but a member is asked for its value. The others' loads fill the cache for those.
      const auto count = static_cast<int>(end - begin);
      const int touched =
          team.team_rank() * (count / team.team_size() + (count % team.team_size() != 0));
      if (touched < count) own = term(begin + touched);
    }
    // The others' shares are empty, but on SYCL all threads must call Kokkos::single together.
    if (!is_stored<Term> || team.team_rank() < members_per_block)
      own = sum_of_share(team.team_rank());
    T shares[members_per_block];
    ASSAY_UNROLL
    for (int share = 0; share < members_per_block; ++share)
      shares[share] = told_by(team, share, own);
    return fold_pairs<members_per_block>(shares);
  }
  PairwiseSum<T> total;
  const Index shares = ceil_div(end - begin, sum_block) * members_per_block;
  for (Index done = 0; done < shares; done += team.team_size()) {
    const T own = sum_of_share(done + team.team_rank());
    ASSAY_NO_UNROLL
    for (int teller = 0, tellers = static_cast<int>(lesser(shares - done, team.team_size()));
         teller < tellers; ++teller)
      total.add(told_by(team, teller, own));
  }
  return total.total();
}

/// Threads take whole blocks in turn, and tell the team their sums.
template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T team_sum_by_blocks(const Team& team, const Term& term, Index begin,
                                            Index end) {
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
      total.add(told_by(team, owner, own));
    }
  }
  return total.total();
}

template <class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T portable_team_reproducible_sum(const Team& team, const Term& term,
                                                        Index begin, Index end) {
  // A host's thread adds a block in vectors, and members would each evaluate a pack.
  if constexpr (is_host<typename Team::execution_space> || terms_per_pack<Term> > 1) {
    return team_sum_by_blocks<T>(team, term, begin, end);
  } else {
    return team_sum_by_members<T>(team, term, begin, end);
  }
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
