#pragma once

// Views of packs as views of scalars, and back. The lanes run along the last dimension.

#include <assay/detail/refuse.hpp>
#include <assay/detail/view_shape.hpp>
#include <assay/pack.hpp>
#include <assay/subview.hpp>

#include <cstdint>
#include <type_traits>

namespace assay {
namespace detail {

template <class Column>
KOKKOS_FORCEINLINE_FUNCTION Index scalars_in(const Column& column) {
  return static_cast<Index>(column.extent(0)) * Lanes<typename Column::non_const_value_type>::count;
}

/// The memory of `view` as values of type `To`, with the same scalars.
template <class To, class View>
KOKKOS_INLINE_FUNCTION auto relane(const View& view) {
  constexpr int rank = rank_of<View>;
  static_assert(rank >= 1, "assay: scalarize and repack need a view of rank 1 or more.");
  static_assert(rank == 1 || !has_layout<View, Kokkos::LayoutLeft>,
                "assay: a pack's lanes run along the last dimension, so scalarize and repack "
                "cannot take a LayoutLeft view of rank 2 or more.");
  constexpr std::size_t from_lanes = Lanes<typename View::non_const_value_type>::count;
  constexpr std::size_t to_lanes = Lanes<To>::count;

  auto shape = shape_of(view);
  const bool empty = shape.size() == 0;
  if (!empty && shape.extent[rank - 1] > 1 && shape.stride[rank - 1] != 1) {
    refuse_anywhere("assay: scalarize and repack need a last dimension of stride 1", ", not ",
                    shape.stride[rank - 1]);
  }
  const std::size_t scalars = shape.extent[rank - 1] * from_lanes;
  if (scalars % to_lanes != 0) {
    refuse_anywhere("assay::repack needs a last extent that the pack width divides", ", but ",
                    scalars, " scalars do not make packs of ", to_lanes);
  }
  shape.extent[rank - 1] = scalars / to_lanes;
  shape.stride[rank - 1] = 1;
  for (int d = 0; d != rank - 1; ++d) {
    const std::size_t stride = shape.stride[d] * from_lanes;
    if (!empty && shape.extent[d] > 1 && stride % to_lanes != 0) {
      refuse_anywhere("assay::repack needs strides that the pack width divides", ", but dimension ",
                      d, " has a stride of ", stride, " scalars and the packs have ", to_lanes);
    }
    shape.stride[d] = stride / to_lanes;
  }
  if (!empty && reinterpret_cast<std::uintptr_t>(view.data()) % alignof(To) != 0) {
    refuse_anywhere("assay::repack needs memory that is aligned like the pack", ", to ",
                    alignof(To), " bytes, but the view starts at ",
                    static_cast<const void*>(view.data()));
  }

  using Value = std::conditional_t<std::is_const_v<typename View::value_type>, const To, To>;
  using Result = Alias<View, typename Dynamic<Value, rank>::type, typename View::array_layout>;
  constexpr bool right = has_layout<View, Kokkos::LayoutRight>;
  if (right && !detail::can_pad(rank) && !shape.is_dense()) {
    refuse_anywhere(
        "assay: before Kokkos 4.5, scalarize and repack take padded views of rank 2 only",
        ", not of rank ", rank);
  }
  constexpr bool padded = right && detail::can_pad(rank);
  return view_from<Result, padded>(reinterpret_cast<Value*>(view.data()), shape);
}

}  // namespace detail

/// An unmanaged view of the scalars in a view of packs. A view of scalars is returned as it is.
template <class Given>
KOKKOS_INLINE_FUNCTION auto scalarize(Given&& view) {
  using Value = typename std::remove_cvref_t<Given>::non_const_value_type;
  if constexpr (is_pack<Value>) {
    detail::require_lasting_memory<Given>();
    return detail::relane<detail::ScalarOf<Value>>(view);
  } else {
    return view;
  }
}

/// The same with only the first `length` scalars of the last dimension, and so without the spare
/// lanes of its last pack.
template <class Given>
KOKKOS_INLINE_FUNCTION auto scalarize(Given&& view, std::int64_t length) {
  using View = std::remove_cvref_t<Given>;
  constexpr int last = detail::rank_of<View> - 1;
  const Kokkos::pair<std::int64_t, std::int64_t> kept(0, length);
  if constexpr (is_pack<typename View::non_const_value_type>) {
    return assay::subview_at<last>(assay::scalarize(static_cast<Given&&>(view)), kept);
  } else {
    return assay::subview_at<last>(static_cast<Given&&>(view), kept);
  }
}

/// An unmanaged view of the same scalars in packs of N, from a view of scalars or of packs.
template <int N, class Given>
KOKKOS_INLINE_FUNCTION auto repack(Given&& view) {
  detail::require_lasting_memory<Given>();
  using Scalar = detail::ScalarOf<typename std::remove_cvref_t<Given>::value_type>;
  return detail::relane<Pack<Scalar, N>>(view);
}

}  // namespace assay
