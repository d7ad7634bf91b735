#pragma once

// Minima and maxima by host threads. The best of a block is found in vectors, and its place is
// looked for only if it wins.

#include <assay/backend/cpu/widest_vectors.hpp>
#include <assay/detail/best.hpp>
#include <assay/detail/sum_portable.hpp>

#include <algorithm>

namespace assay::backend::cpu {

using detail::Index;

template <class Ranks, class T>
struct BestOfBlock {
  const T* values;
  int count;

  template <int Bytes>
  [[nodiscard, gnu::always_inline]] auto run() const {
    constexpr int lanes = 32;
    auto best = Ranks::last();
    int done = 0;
    if (count >= lanes) {
      typename Ranks::Rank of_lane[lanes];
      for (auto& rank : of_lane) rank = best;
      for (; done + lanes <= count; done += lanes) {
        for (int j = 0; j < lanes; ++j) Ranks::join(of_lane[j], Ranks::rank_of(values[done + j]));
      }
      for (const auto& rank : of_lane) Ranks::join(best, rank);
    }
    for (; done < count; ++done) Ranks::join(best, Ranks::rank_of(values[done]));
    return best;
  }
};

/// Lets the `count` values of the terms from `first` on compete with `best`.
template <class Candidate, class Term, class T>
void challenge(Candidate& best, [[maybe_unused]] const Term& term, [[maybe_unused]] Index first,
               const T* values, int count) {
  using Ranks = typename Candidate::Ranks;
  const auto of_block = run_in_widest_vectors(BestOfBlock<Ranks, T>{values, count});
  if constexpr (Candidate::has_place) {
    // Unless the first index is fastest, a later term has a later place.
    constexpr bool is_left = decltype(term.points)::is_left;
    const auto rank = Ranks::with_nans_alike(of_block);
    if (Ranks::beats(best.rank, rank)) return;
    if (!is_left && best.number != Candidate::nowhere && !Ranks::beats(rank, best.rank)) return;
    for (int k = 0; k < count; ++k) {
      if (!Ranks::ties(rank, Ranks::rank_of(values[k]))) continue;
      best += Candidate{rank, term.points.in_index_order(first + k)};
      if (!is_left) return;
    }
  } else {
    best += Candidate{of_block};
  }
}

template <class Candidate, class Term>
Candidate best_of(const Term& term, Index begin, Index end) {
  using T = typename Candidate::Value;
  Candidate best = Candidate::of_no_terms();
  for (Index first = begin; first < end; first += detail::sum_block) {
    const auto count = static_cast<int>(detail::lesser(end - first, detail::sum_block));
    if constexpr (requires { requires std::is_same_v<decltype(term.elements), const T*>; }) {
      challenge(best, term, first, term.elements + first, count);
    } else {
      T values[detail::sum_block];
      detail::compute_terms(term, first, count, values);
      challenge(best, term, first, values, count);
    }
  }
  return best;
}

template <class Candidate, class Exec, class Term, class Out>
void find_best(const Exec& exec, const detail::OneRow<Term>& row, const Out& out) {
  const Index tasks =
      std::clamp<Index>(row.length / detail::least_terms_per_thread<Term>, 1, exec.concurrency());
  if (tasks == 1) {
    out[0] = best_of<Candidate>(row.term, 0, row.length);
    return;
  }
  const detail::Scratch<detail::PartialSums, Exec> scratch(exec, tasks * sizeof(Candidate));
  Candidate* const of_task = scratch.template as<Candidate>();
  detail::run_tasks("assay::extreme", exec, tasks, [&](Index task) {
    of_task[task] =
        best_of<Candidate>(row.term, row.length * task / tasks, row.length * (task + 1) / tasks);
  });
  for (Index task = 1; task < tasks; ++task) of_task[0] += of_task[task];
  out[0] = of_task[0];
}

}  // namespace assay::backend::cpu
