#pragma once

// Minima and maxima in the form of sums, so that the kernels of sums find them: to add a candidate
// is to keep the better one.

#include <assay/detail/extremes.hpp>
#include <assay/detail/sum_terms.hpp>

namespace assay::detail {

template <class T, bool Least>
struct Best {
  using Value = T;
  using Ranks = Ranking<T, Least>;
  static constexpr bool has_place = false;

  typename Ranks::Rank rank;

  KOKKOS_FORCEINLINE_FUNCTION static Best of_no_terms() { return {Ranks::last()}; }

  KOKKOS_FORCEINLINE_FUNCTION Best& operator+=(const Best& other) {
    Ranks::join(rank, other.rank);
    return *this;
  }
  KOKKOS_FORCEINLINE_FUNCTION friend Best operator+(Best a, const Best& b) { return a += b; }
};

/// Of equal values, the one with the lowest number wins.
template <class T, bool Least, class Word>
struct BestAt {
  using Value = T;
  using Ranks = Ranking<T, Least>;
  static constexpr bool is_least = Least;
  static constexpr bool has_place = true;
  static constexpr Word nowhere = ~Word{0};

  typename Ranks::Rank rank;
  Word number;

  KOKKOS_FORCEINLINE_FUNCTION static BestAt of_no_terms() { return {Ranks::last(), nowhere}; }

  KOKKOS_FORCEINLINE_FUNCTION BestAt& operator+=(const BestAt& other) {
    const bool wins = Ranks::beats(other.rank, rank) ||
                      (!Ranks::beats(rank, other.rank) && other.number < number);
    rank = wins ? other.rank : rank;
    number = wins ? other.number : number;
    return *this;
  }
  KOKKOS_FORCEINLINE_FUNCTION friend BestAt operator+(BestAt a, const BestAt& b) { return a += b; }
};

/// Makes a Best of each value, or a BestAt of each value of a FunctionTerm.
template <class Candidate, class Term>
struct CandidateTerm {
  using Stored = void;
  static constexpr bool is_function = detail::is_function<Term>;
  static constexpr bool is_computed = detail::is_computed<Term>;

  Term term;

  KOKKOS_FORCEINLINE_FUNCTION Candidate operator()(Index k) const {
    using Ranks = typename Candidate::Ranks;
    const auto rank = Ranks::rank_of(term(k));
    if constexpr (Candidate::has_place) {
      return {Ranks::with_nans_alike(rank), term.points.in_index_order(k)};
    } else {
      return {rank};
    }
  }
};

template <class Candidate, class Term>
OneRow<CandidateTerm<Candidate, Term>> candidates(const OneRow<Term>& row) {
  return {{row.term}, row.length};
}

}  // namespace assay::detail
