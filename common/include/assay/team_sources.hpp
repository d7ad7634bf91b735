#pragma once

// What a team's reductions and scans read: a rank-1 view of scalars or packs, or a callable that
// returns scalar or pack number i. Nothing here is for users to call.

#include <assay/detail/elements.hpp>
#include <assay/detail/ordered_sum.hpp>
#include <assay/pack_levels.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace assay::detail {

template <class Source>
using SourceValue = std::remove_cvref_t<std::invoke_result_t<const Source&, Index>>;

template <class Source>
struct SourceTraits : Lanes<SourceValue<Source>> {};
template <class Source>
  requires Kokkos::is_view_v<Source>
struct SourceTraits<Source> : Lanes<typename Source::non_const_value_type> {};

/// Refuses scalars [begin, end) that a view does not have, wherever a subview's indices are
/// checked.
template <class Source>
KOKKOS_FORCEINLINE_FUNCTION void check_range([[maybe_unused]] const Source& source,
                                             [[maybe_unused]] Index begin,
                                             [[maybe_unused]] Index end) {
  if constexpr (Kokkos::is_view_v<Source>) {
    if (checks_indices() && begin < end && (begin < 0 || end > scalars_in(source))) {
      refuse_in_kernel("assay: a team's range reaches outside its view", ", which has ",
                       scalars_in(source), " scalars, not [", begin, ", ", end, ")");
    }
  }
}

/// Whether one of the levels [begin, end) of `out` lies where the column has another of them.
/// Columns of one matrix interleave, and share none.
template <class Column, class T>
KOKKOS_INLINE_FUNCTION bool shares_other_levels(const Column& column, const Strided<T>& out,
                                                Index begin, Index end) {
  constexpr Index lanes = SourceTraits<Column>::count;
  constexpr Index size = sizeof(typename SourceTraits<Column>::Scalar);
  const Index pack_step = lanes * size * static_cast<Index>(column.stride(0));
  const Index out_step = out.stride * Index{sizeof(T)};
  // Places count the bytes from the column's start.
  const Index origin =
      reinterpret_cast<std::intptr_t>(out.data) - reinterpret_cast<std::intptr_t>(column.data());
  if (origin + end * out_step <= 0 || origin >= ceil_div(end, lanes) * pack_step || pack_step == 0)
    return false;
  if (pack_step == lanes * out_step && (lanes == 1 || out_step == size)) {
    // With equal steps, one is the other shifted.
    const Index shift = origin < 0 ? -origin : origin;
    return shift != 0 && shift % out_step == 0 && shift / out_step < end - begin;
  }
  for (Index k = begin; k < end; ++k) {
    const Index place = origin + k * out_step;
    const Index lane = place % pack_step / size;
    const Index other = place / pack_step * lanes + lane;
    if (place >= 0 && lane < lanes && other >= begin && other < end &&
        (other != k || Index{sizeof(T)} != size))
      return true;
  }
  return false;
}

/// Refuses that, wherever a subview's indices are checked.
template <class Source, class T>
KOKKOS_FORCEINLINE_FUNCTION void check_same_or_apart([[maybe_unused]] const Source& source,
                                                     [[maybe_unused]] const Strided<T>& out,
                                                     [[maybe_unused]] Index begin,
                                                     [[maybe_unused]] Index end) {
  if constexpr (Kokkos::is_view_v<Source>) {
    if (checks_indices() && shares_other_levels(source, out, begin, end))
      refuse_in_kernel("assay: a scan's input and output must be the same elements or lie apart");
  }
}

/// The packs that hold the scalars [begin, end), which may start below 0.
template <int N>
struct PackRange {
  Index begin, end;

  KOKKOS_FUNCTION static Index pack_with(Index k) { return (k < 0 ? k - (N - 1) : k) / N; }
  [[nodiscard]] KOKKOS_FUNCTION Index first() const { return pack_with(begin); }
  [[nodiscard]] KOKKOS_FUNCTION Index past_last() const {
    return begin < end ? pack_with(end - 1) + 1 : first();
  }
};

/// Calls `use(k, scalar)` for the scalars of value number `i` that are in [begin, end).
template <class Source, class Use>
KOKKOS_FORCEINLINE_FUNCTION void for_each_scalar(const Source& source, Index i,
                                                 [[maybe_unused]] Index begin,
                                                 [[maybe_unused]] Index end, const Use& use) {
  using Value = std::conditional_t<is_pack<SourceValue<Source>>, SourceValue<Source>,
                                   typename SourceTraits<Source>::Scalar>;
  const Value value = source(i);
  if constexpr (is_pack<Value>) {
    const Index first = i * Value::lanes;
    if (first >= begin && first + Value::lanes <= end) {
      for (int lane = 0; lane < Value::lanes; ++lane) use(first + lane, value[lane]);
    } else {
      for (int lane = 0; lane < Value::lanes; ++lane) {
        if (first + lane >= begin && first + lane < end) use(first + lane, value[lane]);
      }
    }
  } else {
    use(i, value);
  }
}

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

  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return assay::level(view, k); }
};

/// Keeps the last pack, so that a thread which reads its lanes in turn computes it once.
template <class Function, class Value = SourceValue<Function>>
struct ScalarOfCall {
  using T = ScalarOf<Value>;
  static constexpr int n = Lanes<Value>::count;
  static constexpr int pack_lanes = n;
  static constexpr bool is_copied = is_pack<Value> && has_vector<T>;

  const Function& function;
  mutable Index held = Kokkos::Experimental::finite_min_v<Index>;
  mutable Value pack = {};

  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const {
    if constexpr (!is_pack<Value>) {
      return function(k);
    } else if constexpr (n == 1) {
      return function(k)[0];
    } else {
      if (const Index wanted = PackRange<n>::pack_with(k); wanted != held) {
        held = wanted;
        pack = function(held);
      }
      const auto lane = static_cast<int>(k - held * n);
      KOKKOS_IF_ON_HOST((return pack[lane];))
      // An index that is no constant would move this object from a GPU's registers to memory, and
      // with it all that the function refers to.
      KOKKOS_IF_ON_DEVICE((T value = pack[0];
                           for (int j = 1; j < n; ++j) value = j == lane ? pack[j] : value;
                           return value;))
    }
  }

  /// Whole packs go straight to memory, so that the loop over them has no branch.
  void copy(Index first, int count, T* to) const {
    int done = 0;
    for (; done < count && (first + done) % n != 0; ++done) to[done] = (*this)(first + done);
    for (Index i = (first + done) / n; done + n <= count; ++i, done += n) {
      const Value whole = function(i);
      std::memcpy(to + done, &whole, sizeof(whole));
    }
    for (; done < count; ++done) to[done] = (*this)(first + done);
  }
};

/// The terms of `Term` as a `Sum`, which may be a wider type.
template <class Sum, class Term>
struct ComputedAs {
  static constexpr int pack_lanes = terms_per_pack<Term>;
  const Term& term;

  KOKKOS_FORCEINLINE_FUNCTION Sum operator()(Index k) const { return converted<Sum>(term(k)); }
};

template <class Sum, class Term>
struct StoredAs : ComputedAs<Sum, Term> {
  using Stored = void;
};

}  // namespace assay::detail
