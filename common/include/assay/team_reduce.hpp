#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/extremes.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/detail/totals.hpp>
#include <assay/order.hpp>
#include <assay/team_sources.hpp>

#include <cstdint>
#include <type_traits>

namespace assay {
namespace detail {

template <Order O, class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T team_sum_in_type(const Team& team, const Term& term, Index begin,
                                          Index end) {
  require_compiler_keeps<O>();
  if constexpr (O == Order::serial && is_stored<Term> && std::is_floating_point_v<T>) {
    // A core finishes all earlier additions before it tells its environment. Asked at the start, it
    // could not overlap one short sum with the next. Asked halfway, it overlaps their halves.
    KOKKOS_IF_ON_HOST((if (is_one_host_thread(team) && begin < end) {
      const Index middle = begin + (end - begin) / 2;
      const T first_half = serial_sum<T>(term, begin, middle);
      if (was_computed_as_standard(first_half))
        return serial_sum_onto(first_half, term, middle, end);
    }))
  }
  // A team's exact sum adds integers alone, so only its terms depend on the environment.
  const EnvironmentScope scope(environment_for < O == Order::exact ? Order::serial : O, T >);
  if constexpr (order_for<O, T> == Order::exact) {
    return portable_team_exact_sum<T>(team, term, begin, end);
  } else {
    using Kernels = backend::Kernels<typename Team::execution_space>;
    return scope.finished(Kernels::template team_sum<order_for<O, T>, T>(team, term, begin, end));
  }
}

/// The sum of terms of type T. Integers are added in a wider type.
template <Order O, class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION SumOf<T> team_sum(const Team& team, const Term& term, Index begin,
                                         Index end) {
  if constexpr (Integer<T>) {
    using Sum = Accumulator<O, T>;
    using Terms = std::conditional_t<is_stored<Term>, StoredAs<Sum, Term>, ComputedAs<Sum, Term>>;
    const Sum sum = team_sum_in_type<O, Sum>(team, Terms{ComputedAs<Sum, Term>{term}}, begin, end);
    SumOf<T> result = 0;
    if (!store_total(result, sum) && O == Order::exact) {
      refuse_in_kernel("assay: an exact sum of integers must fit 64 bits");
    }
    return result;
  } else if constexpr (is_pack<T> && Integer<PartOf<T>> && sizeof(PartOf<T>) < 8) {
    using Sum = Pack<std::int64_t, T::lanes>;
    const Sum sum = team_sum_in_type<O, Sum>(team, ComputedAs<Sum, Term>{term}, begin, end);
    T result;
    for (int lane = 0; lane < T::lanes; ++lane) {
      if (!store_total(result[lane], sum[lane])) Misfits().report();
    }
    return result;
  } else {
    return team_sum_in_type<O, T>(team, term, begin, end);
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

/// Each pack is evaluated once, by one thread or vector lane. `entry(scalar)` is what is joined.
template <class Reducer, class Team, class Source, class Entry>
KOKKOS_INLINE_FUNCTION auto reduce_packs(const Team& team, Index begin, Index end,
                                         const Source& source, const Entry& entry) {
  using T = typename Reducer::value_type;
  T result{};
  const Reducer reducer(result);
  const PackRange<SourceTraits<Source>::count> packs{begin, end};
  Kokkos::parallel_reduce(
      Kokkos::TeamVectorRange(team, packs.first(), packs.past_last()),
      [&](Index i, T& partial) {
        for_each_scalar(source, i, begin, end, [&](Index /*k*/, const auto& value) {
          reducer.join(partial, entry(value));
        });
      },
      reducer);
  return result;
}

/// Lane by lane, and across the lanes only at the end.
template <class Sum, class Source>
KOKKOS_INLINE_FUNCTION Sum sum_packs_alone(Index begin, Index end, const Source& source) {
  constexpr int lanes = SourceTraits<Source>::count;
  const PackRange<lanes> packs{begin, end};
  Pack<Sum, lanes> sums;
  Sum at_the_ends = 0;
  for (Index i = packs.first(), past_last = packs.past_last(); i < past_last; ++i) {
    if (i * lanes >= begin && (i + 1) * lanes <= end) {
      sums += source(i);
    } else {
      for_each_scalar(source, i, begin, end,
                      [&](Index /*k*/, auto value) { at_the_ends += value; });
    }
  }
  for (const Sum sum : sums.values) at_the_ends += sum;
  return at_the_ends;
}

/// Order::fast for a callable that returns packs.
template <class Team, class Source, class T = typename SourceTraits<Source>::Scalar>
KOKKOS_INLINE_FUNCTION SumOf<T> sum_packs(const Team& team, Index begin, Index end,
                                          const Source& source) {
  using Sum = Accumulator<Order::fast, T>;
  const auto as_sum = [](T value) { return static_cast<Sum>(value); };
  return static_cast<SumOf<T>>(
      is_one_host_thread(team) ? sum_packs_alone<Sum>(begin, end, source)
                               : reduce_packs<Kokkos::Sum<Sum>>(team, begin, end, source, as_sum));
}

template <bool Least, class Team, class Source>
KOKKOS_INLINE_FUNCTION auto team_extreme(const Team& team, Index begin, Index end,
                                         const Source& source) {
  check_range(source, begin, end);
  using T = typename SourceTraits<Source>::Scalar;
  using Ranks = Ranking<T, Least>;
  const auto as_rank = [](const T& value) { return Ranks::rank_of(value); };
  return Ranks::value_of(reduce_packs<Winner<Ranks>>(team, begin, end, source, as_rank));
}

}  // namespace detail

/// The sum of the terms that `add_term(k, sum)` adds, for k in [begin, end). It is called once for
/// each k, on a sum of zero. The whole team calls team_reduce, and every thread gets the result.
/// A sum of integers has 64 bits.
template <Order O, class T, class Team, class Function>
KOKKOS_INLINE_FUNCTION detail::SumOf<T> team_reduce(const Team& team, std::int64_t begin,
                                                    std::int64_t end, const Function& add_term) {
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
      return detail::sum_packs(team, begin, end, source);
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
