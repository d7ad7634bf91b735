#pragma once

// The exact sum of a short row, by one thread of a GPU or a few.

#include <assay/detail/exact_sum.hpp>
#include <assay/detail/expansion.hpp>
#include <assay/detail/sum_terms.hpp>

namespace assay::detail {

/// An output takes the sum's value, or the sum itself.
template <class T>
KOKKOS_FUNCTION void store_exact(T& out, const ExactSum<T>& sum) {
  out = sum.value();
}
template <class T>
KOKKOS_FUNCTION void store_exact(ExactSum<T>& out, const ExactSum<T>& sum) {
  out = sum;
  normalize(out.words);
}
/// An element of a ConvertingOutput rounds the sum to its own type.
template <class T, class Element>
  requires requires(Element out) { out.misfits; }
KOKKOS_FUNCTION void store_exact(const Element& out, const ExactSum<T>& sum) {
  out = sum;
}

/// The type that an output keeps: a real number, or an ExactSum.
template <class Out>
auto kept_by(const Out& out) {
  if constexpr (requires { out.misfits; }) {
    return out[0].to;
  } else {
    return out[0];
  }
}
template <class Out>
using KeptBy = decltype(kept_by(std::declval<Out>()));

/// Whether a quick sum may be tried first. If that fails, the terms are read again.
template <class Rows, class Out>
inline constexpr bool may_try_quickly =
    std::is_floating_point_v<KeptBy<Out>> && !is_function<TermOf<Rows>>;

/// Every `step`th term from `first` to before `end`.
template <class T, class Term>
KOKKOS_FORCEINLINE_FUNCTION Expansion expansion_of(const Term& term, int first, int end, int step) {
  constexpr int loads_in_flight = 8;
  Expansion sum;
  ASSAY_NO_UNROLL
  for (; first < end; first += loads_in_flight * step) {
    T terms[loads_in_flight];
    ASSAY_UNROLL
    for (int i = 0; i < loads_in_flight; ++i)
      terms[i] = first + i * step < end ? term(first + i * step) : T{0};
    ASSAY_UNROLL
    for (int i = 0; i < loads_in_flight; ++i) {
      if constexpr (!is_stored<Term>) keep_rounded(terms[i]);
      if (first + i * step < end) sum.add(converted<double>(terms[i]));
    }
  }
  return sum;
}

template <class T, class Rows, class Out>
struct ExactSumOfARow {
  Rows rows;
  Out out;

  KOKKOS_FUNCTION void operator()(Index row) const {
    if constexpr (may_try_quickly<Rows, Out>) {
      settle(row, expansion_of<T>(rows[row], 0, static_cast<int>(rows.length), 1));
    } else {
      add_every_bit(*this, row);
    }
  }

  /// `quick` has all terms of the row.
  KOKKOS_FORCEINLINE_FUNCTION void settle(Index row, const Expansion& quick) const {
    if (KeptBy<Out> result = 0; quick.round_into(result)) {
      out[row] = result;
    } else {
      add_every_bit(*this, row);
    }
  }

  [[gnu::noinline]] KOKKOS_FUNCTION static void add_every_bit(const ExactSumOfARow job, Index row) {
    ExactSum<T> sum;
    for (Index k = 0; k < job.rows.length; ++k) sum += job.rows[row](k);
    store_exact<T>(job.out[row], sum);
  }
};

}  // namespace assay::detail
