#pragma once

#include <assay/detail/arithmetic.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/view_shape.hpp>

#include <concepts>
#include <type_traits>

namespace assay {
namespace detail {

template <int Rank>
KOKKOS_FORCEINLINE_FUNCTION std::size_t offset_of(const Shape<Rank>& shape, int dimension,
                                                  Index i) {
  if (checks_indices() && static_cast<std::size_t>(i) >= shape.extent[dimension]) {
    refuse_anywhere("assay: a subview's index is out of range", ": dimension ", dimension,
                    " takes [0, ", shape.extent[dimension], "), not ", i);
  }
  return i * shape.stride[dimension];
}

/// `shape` without `Count` dimensions from `First` on.
template <int First, int Count, int Rank>
KOKKOS_FORCEINLINE_FUNCTION Shape<Rank - Count> without(const Shape<Rank>& shape) {
  Shape<Rank - Count> rest{};
  ASSAY_UNROLL
  for (int d = 0; d != Rank - Count; ++d) {
    rest.extent[d] = shape.extent[d + 1 <= First ? d : d + Count];
    rest.stride[d] = shape.stride[d + 1 <= First ? d : d + Count];
  }
  return rest;
}

/// A data type without its first `Count` dimensions. Run-time extents come first in Kokkos.
template <class Data, int Count>
struct DropLeading {
  using type = Data;
};
template <class T, int Count>
  requires(Count > 0)
struct DropLeading<T*, Count> : DropLeading<T, Count - 1> {};
template <class T, std::size_t N, int Count>
  requires(Count > 0 && !std::is_pointer_v<std::remove_all_extents_t<T>>)
struct DropLeading<T[N], Count> : DropLeading<T, Count - 1> {};

template <class Data>
struct DropStar {
  using type = std::remove_pointer_t<Data>;
};
template <class T, std::size_t N>
struct DropStar<T[N]> {
  using type = typename DropStar<T>::type[N];
};
template <class T, std::size_t N, int Count>
  requires(Count > 0 && std::is_pointer_v<std::remove_all_extents_t<T>>)
struct DropLeading<T[N], Count> : DropLeading<typename DropStar<T[N]>::type, Count - 1> {};

/// A slice of `View` in which only the stride of dimension `Outer` may leave gaps, besides those
/// that `View` has. An `Outer` of -1 adds none.
template <class View, int Outer, int Rank>
KOKKOS_FORCEINLINE_FUNCTION auto slice(typename View::value_type* data, const Shape<Rank>& shape) {
  constexpr bool holds_gaps =
      Rank > 1 && detail::can_pad(Rank) && (Outer < 0 || Outer == detail::padded_dimension(Rank));
  constexpr bool right =
      has_layout<View, Kokkos::LayoutRight> && (holds_gaps || (Rank == 1 && Outer < 0));
  using Layout = std::conditional_t<right, Kokkos::LayoutRight, Kokkos::LayoutStride>;
  using Data = typename Dynamic<typename View::value_type, Rank>::type;
  return view_from<Alias<View, Data, Layout>, right>(data, shape);
}

/// Kokkos's own subview, which shares the ownership of the memory. `chosen` stand for the
/// dimensions from `First` on, and all others are kept whole.
template <int First, class View, class... Chosen>
KOKKOS_FORCEINLINE_FUNCTION auto owning_slice(const View& view, Chosen... chosen) {
  if constexpr (First > 0) {
    return owning_slice<First - 1>(view, Kokkos::ALL_t(), chosen...);
  } else if constexpr (static_cast<int>(sizeof...(Chosen)) < rank_of<View>) {
    return owning_slice<0>(view, chosen..., Kokkos::ALL_t());
  } else {
    return Kokkos::subview(view, chosen...);
  }
}

}  // namespace detail

/// The unmanaged view that is left when the leading indices are fixed. LayoutRight stays
/// LayoutRight, with its static extents; other layouts become LayoutStride, except at rank 0.
/// Of a temporary that may own its memory, this and subview_at give what Kokkos::subview does.
template <class Given, std::integral... Indices>
KOKKOS_FORCEINLINE_FUNCTION auto subview(Given&& view, Indices... indices) {
  using View = std::remove_cvref_t<Given>;
  constexpr int fixed = sizeof...(Indices);
  static_assert(fixed >= 1 && fixed <= detail::rank_of<View>,
                "assay::subview takes at least one index, and no more than the view's rank.");
  const auto shape = detail::shape_of(view);
  [[maybe_unused]] std::size_t offset = 0;
  int dimension = 0;
  ((offset += detail::offset_of(shape, dimension++, static_cast<detail::Index>(indices))), ...);

  if constexpr (detail::is_owning_temporary<Given>) {
    return detail::owning_slice<0>(view, static_cast<std::size_t>(indices)...);
  } else {
    constexpr bool right =
        detail::has_layout<View, Kokkos::LayoutRight> || fixed == detail::rank_of<View>;
    using Result =
        detail::Alias<View, typename detail::DropLeading<typename View::data_type, fixed>::type,
                      std::conditional_t<right, Kokkos::LayoutRight, Kokkos::LayoutStride>>;
    constexpr bool keeps_padding = right && !detail::legacy_view;
    return detail::view_from<Result, keeps_padding>(view.data() + offset,
                                                    detail::without<0, fixed>(shape));
  }
}

/// The unmanaged view that is left when dimension D is fixed at `i`. It is LayoutRight if `view` is
/// and this Kokkos can express the strides, else LayoutStride.
template <int D, class Given, std::integral I>
KOKKOS_FORCEINLINE_FUNCTION auto subview_at(Given&& view, I i) {
  using View = std::remove_cvref_t<Given>;
  static_assert(D >= 0 && D < detail::rank_of<View>, "assay::subview_at<D> needs 0 <= D < rank.");
  if constexpr (D == 0) {
    return assay::subview(static_cast<Given&&>(view), i);
  } else if constexpr (detail::is_owning_temporary<Given>) {
    detail::offset_of(detail::shape_of(view), D, static_cast<detail::Index>(i));  // Checks it.
    return detail::owning_slice<D>(view, static_cast<std::size_t>(i));
  } else {
    const auto shape = detail::shape_of(view);
    const std::size_t offset = detail::offset_of(shape, D, static_cast<detail::Index>(i));
    return detail::slice<View, D - 1>(view.data() + offset, detail::without<D, 1>(shape));
  }
}

/// The same with dimension D narrowed to [range.first, range.second).
template <int D, class Given, std::integral B, std::integral E>
KOKKOS_FORCEINLINE_FUNCTION auto subview_at(Given&& view, const Kokkos::pair<B, E>& range) {
  using View = std::remove_cvref_t<Given>;
  static_assert(D >= 0 && D < detail::rank_of<View>, "assay::subview_at<D> needs 0 <= D < rank.");
  auto shape = detail::shape_of(view);
  const auto begin = static_cast<detail::Index>(range.first);
  const auto end = static_cast<detail::Index>(range.second);
  const auto extent = static_cast<detail::Index>(shape.extent[D]);
  if (detail::checks_indices() && (begin < 0 || begin > end || end > extent)) {
    detail::refuse_anywhere("assay: a subview's range is out of range", ": dimension ", D,
                            " takes 0 <= begin <= end <= ", extent, ", not [", begin, ", ", end,
                            ")");
  }
  if constexpr (detail::is_owning_temporary<Given>) {
    return detail::owning_slice<D>(view, Kokkos::pair<std::size_t, std::size_t>(begin, end));
  } else {
    shape.extent[D] = end - begin;
    // An empty slice may begin past the end of the allocation.
    return detail::slice<View, D - 1>(view.data() + (begin < end ? begin * shape.stride[D] : 0),
                                      shape);
  }
}

}  // namespace assay
