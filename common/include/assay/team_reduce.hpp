#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/order.hpp>
#include <assay/pack_views.hpp>

#include <cstdint>
#include <type_traits>

namespace assay {
namespace detail {

template <Order O, class T, class Team, class Term>
KOKKOS_INLINE_FUNCTION T team_sum(const Team& team, const Term& term, Index begin, Index end) {
  require_compiler_keeps<O>();
  using Exec = typename Team::execution_space;
  T sum = zero<T>();
  if constexpr (O == Order::fast) {
    // Kokkos's loop is one chain of additions, and the lanes of the reproducible order are many.
    if constexpr (detail::is_host<Exec>) {
      if (team.team_size() == 1) return reproducible_sum<T>(term, begin, end);
    }
    Kokkos::parallel_reduce(
        Kokkos::TeamVectorRange(team, begin, end < begin ? begin : end),
        [&](Index k, T& partial) { partial += term(k); }, Kokkos::Sum<T>(sum));
  } else {
    sum = backend::Kernels<Exec>::template team_sum<O, T>(team, term, begin, end);
  }
  return sum;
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

template <class View>
struct ScalarOfView {
  using Stored = void;
  using T = ScalarOf<typename View::value_type>;
  static constexpr bool is_contiguous =
      has_vector<T> && !View::memory_traits::is_atomic &&
      (has_layout<View, Kokkos::LayoutRight> || has_layout<View, Kokkos::LayoutLeft>);
  const View& view;

  [[nodiscard]] auto vector_at(Index k) const {
    // Free, unless Kokkos checks indices.
    static_cast<void>((*this)(k));
    static_cast<void>((*this)(k + vector_lanes<T> - 1));
    return load_vector(reinterpret_cast<const T*>(view.data()) + k);
  }

  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const {
    using Value = typename View::non_const_value_type;
    if constexpr (is_pack<Value>) {
      const auto scalar = static_cast<std::uint64_t>(k);
      return view(scalar / Value::lanes)[static_cast<int>(scalar % Value::lanes)];
    } else {
      return view(k);
    }
  }
};

/// Keeps the last pack, so that a thread which reads its lanes in turn computes it once.
template <class Function,
          class Value = std::remove_cvref_t<std::invoke_result_t<const Function&, Index>>>
struct ScalarOfCall {
  const Function& function;
  mutable Index held = -1;
  mutable Value pack = {};

  KOKKOS_FORCEINLINE_FUNCTION ScalarOf<Value> operator()(Index k) const {
    if constexpr (is_pack<Value>) {
      if (k / Value::lanes != held) {
        held = k / Value::lanes;
        pack = function(held);
      }
      return pack[static_cast<int>(k % Value::lanes)];
    } else {
      return function(k);
    }
  }
};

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
    using T = detail::ScalarOf<typename Source::value_type>;
    return detail::team_sum<O, T>(team, detail::ScalarOfView<Source>{source}, begin, end);
  } else {
    const detail::ScalarOfCall<Source> term{source};
    return detail::team_sum<O, decltype(term(0))>(team, term, begin, end);
  }
}

}  // namespace assay
