#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/elements.hpp>
#include <assay/detail/overlap.hpp>
#include <assay/detail/results.hpp>
#include <assay/detail/selection.hpp>
#include <assay/detail/view_shape.hpp>

#include <concepts>

namespace assay {
namespace detail {

template <bool Indices, class Exec, class In, class Out, class Keep>
Index select(const Exec& exec, const In& in, Index size, const Out& out, const Keep& keep) {
  using T = typename Out::non_const_value_type;
  static_assert(Out::rank == 1 && !std::is_const_v<typename Out::value_type>,
                "assay: the output of a selection is a view of rank 1 that is not const.");
  require_accessible<Exec, Out>();
  if constexpr (Indices) {
    static_assert(Integer<T>, "assay::indices_if writes to a view of integers.");
    if (size > 0 && !fits<T>(size - 1)) {
      refuse("assay::indices_if needs an output whose type holds every index", ", but that of '",
             out.label(), "' can't hold ", size - 1);
    }
  }
  if (size == 0) return 0;
  const auto capacity = static_cast<Index>(out.extent(0));
  auto to = elements<T>(out);
  const auto kept = awaited<Index>("assay::copy_if", exec, [&](Index* count) {
    backend::Kernels<Exec>::select(
        exec, Selection<T, In, decltype(to), Keep, Indices>{in, size, keep, to, capacity, count});
  });
  if (kept > capacity) {
    refuse("assay: the output of a selection is too short", ": ", kept, " elements are kept, but '",
           out.label(), "' has room for ", capacity);
  }
  return kept;
}

template <bool Indices, class Exec, class In, class Out, class Keep>
Index select_from_view(const Exec& exec, const In& in, const Out& out, const Keep& keep) {
  static_assert(In::rank == 1, "assay: the input of a selection is a view of rank 1.");
  static_assert(std::is_trivially_copyable_v<typename In::value_type> &&
                    std::is_trivially_copyable_v<typename Out::value_type>,
                "assay: the values of a selection must be trivially copyable.");
  require_accessible<Exec, In>();
  if (overlap(Footprint(in), Footprint(out))) {
    refuse("assay: the input and the output of a selection must lie apart", ", but '", in.label(),
           "' and '", out.label(), "' overlap");
  }
  return select<Indices>(exec, elements<typename In::const_value_type>(in),
                         static_cast<Index>(in.extent(0)), out, keep);
}

}  // namespace detail

/// Copies the elements for which `keep(element)` holds to the start of `out`, in order, and returns
/// their number. The rest of `out` stays as it is. An output that is too short is filled, and then
/// refused. Fences `exec`.
template <class Exec, class In, class Out, class Keep>
  requires Kokkos::is_execution_space_v<Exec>
std::int64_t copy_if(const Exec& exec, const In& in, const Out& out, const Keep& keep) {
  static_assert(
      !detail::narrows<typename Out::non_const_value_type, typename In::non_const_value_type>,
      "assay::copy_if would narrow its input. Give the output a type that holds every value.");
  return detail::select_from_view<false>(exec, in, out, keep);
}

/// The same with the indices of those elements.
template <class Exec, class In, class Out, class Keep>
  requires Kokkos::is_execution_space_v<Exec> && (!std::integral<In>)
std::int64_t indices_if(const Exec& exec, const In& in, const Out& out, const Keep& keep) {
  static_assert(!detail::has_offsets<In>,
                "assay::indices_if counts from 0, which an OffsetView does not. Pass its view().");
  return detail::select_from_view<true>(exec, in, out, keep);
}

/// The same with the indices below `length` for which `keep(index)` holds.
template <class Exec, std::integral Length, class Out, class Keep>
  requires Kokkos::is_execution_space_v<Exec>
std::int64_t indices_if(const Exec& exec, Length length, const Out& out, const Keep& keep) {
  const auto size = static_cast<detail::Index>(length);
  if (size < 0) detail::refuse("assay::indices_if needs a length of 0 or more", ", not ", size);
  return detail::select<true>(exec, detail::Counting(), size, out, keep);
}

}  // namespace assay
