#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/extremes.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/order.hpp>
#include <assay/team_sources.hpp>

#include <cstdint>
#include <type_traits>

namespace assay {
namespace detail {

template <Order O, class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T team_sum(const Team& team, const Term& term, Index begin, Index end) {
  require_compiler_keeps<O>();
  if constexpr (order_for<O, T> == Order::exact) {
    return portable_team_exact_sum<T>(team, term, begin, end);
  } else {
    using Kernels = backend::Kernels<typename Team::execution_space>;
    return Kernels::template team_sum<order_for<O, T>, T>(team, term, begin, end);
  }
}

template <class T, class Function>
struct AddedTerm {
  const Function& add_term;

  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const {
    T term = zero<T>();
    add_term(k, term);
    return term;
  }
};

/// Each pack is evaluated once, by one thread or vector lane.
template <class Reducer, class Team, class Source>
KOKKOS_INLINE_FUNCTION auto reduce_packs(const Team& team, Index begin, Index end,
                                         const Source& source) {
  using T = typename Reducer::value_type;
  T result{};
  const Reducer reducer(result);
  const PackRange<SourceTraits<Source>::count> packs{begin, end};
  Kokkos::parallel_reduce(
      Kokkos::TeamVectorRange(team, packs.first(), packs.past_last()),
      [&](Index i, T& partial) {
        for_each_scalar(source, i, begin, end,
                        [&](Index /*k*/, const T& value) { reducer.join(partial, value); });
      },
      reducer);
  return result;
}

/// Lane by lane, and across the lanes only at the end.
template <class Source>
KOKKOS_INLINE_FUNCTION auto sum_packs_alone(Index begin, Index end, const Source& source) {
  using Value = SourceValue<Source>;
  const PackRange<Value::lanes> packs{begin, end};
  Value sums;
  ScalarOf<Value> at_the_ends = 0;
  for (Index i = packs.first(), past_last = packs.past_last(); i < past_last; ++i) {
    if (i * Value::lanes >= begin && (i + 1) * Value::lanes <= end) {
      sums += source(i);
    } else {
      for_each_scalar(source, i, begin, end,
                      [&](Index /*k*/, auto value) { at_the_ends += value; });
    }
  }
  for (const auto sum : sums.values) at_the_ends += sum;
  return at_the_ends;
}

template <bool Least, class Team, class Source>
KOKKOS_INLINE_FUNCTION auto team_extreme(const Team& team, Index begin, Index end,
                                         const Source& source) {
  check_range(source, begin, end);
  return reduce_packs<Extreme<typename SourceTraits<Source>::Scalar, Least>>(team, begin, end,
                                                                             source);
}

}  // namespace detail

/// The sum of the terms that `add_term(k, sum)` adds, for k in [begin, end). It is called once for
/// each k, on a sum of zero. The whole team calls team_reduce, and every thread gets the result.
template <Order O, class T, class Team, class Function>
KOKKOS_INLINE_FUNCTION T team_reduce(const Team& team, std::int64_t begin, std::int64_t end,
                                     const Function& add_term) {
  return detail::team_sum<O, T>(team, detail::AddedTerm<T, Function>{add_term}, begin, end);
}

/// The same for the scalars [begin, end) of a rank-1 view of scalars or packs, or of a callable
/// that returns scalar or pack number i. Lanes outside the range never count.
template <Order O, class Team, class Source>
KOKKOS_INLINE_FUNCTION auto view_reduce(const Team& team, std::int64_t begin, std::int64_t end,
                                        const Source& source) {
  if constexpr (Kokkos::is_view_v<Source>) {
    static_assert(Source::rank == 1, "assay::view_reduce takes a view of rank 1.");
    detail::check_range(source, begin, end);
    using T = detail::ScalarOf<typename Source::value_type>;
    return detail::team_sum<O, T>(team, detail::ScalarOfView<Source>{source}, begin, end);
  } else {
    using T = typename detail::SourceTraits<Source>::Scalar;
    if constexpr (O == Order::fast && detail::SourceTraits<Source>::count > 1) {
      return detail::is_one_host_thread(team)
                 ? detail::sum_packs_alone(begin, end, source)
                 : detail::reduce_packs<Kokkos::Sum<T>>(team, begin, end, source);
    } else {
      return detail::team_sum<O, T>(team, detail::ScalarOfCall<Source>{source}, begin, end);
    }
  }
}

/// The least of the same scalars: NaN if any is, and infinity or the type's largest value if there
/// are none. No order changes it, but one may be given.
template <Order = Order::fast, class Team, class Source>
KOKKOS_INLINE_FUNCTION auto view_min(const Team& team, std::int64_t begin, std::int64_t end,
                                     const Source& source) {
  return detail::team_extreme<true>(team, begin, end, source);
}

template <Order = Order::fast, class Team, class Source>
KOKKOS_INLINE_FUNCTION auto view_max(const Team& team, std::int64_t begin, std::int64_t end,
                                     const Source& source) {
  return detail::team_extreme<false>(team, begin, end, source);
}

}  // namespace assay
