#pragma once

#include <assay/detail/refuse.hpp>
#include <assay/detail/view_shape.hpp>

#include <concepts>
#include <type_traits>

namespace assay {
namespace detail {

/// `Data` with its element type made const.
template <class Data>
struct ConstData {
  using type = typename Kokkos::View<Data, Kokkos::HostSpace>::const_data_type;
};

/// Whether the extents multiply to `count`, without overflow.
template <int Rank>
KOKKOS_FUNCTION bool holds_exactly(const Shape<Rank>& shape, std::size_t count) {
  for (int d = 0; d != Rank; ++d) {
    if (shape.extent[d] == 0) return count == 0;
  }
  for (int d = 0; d != Rank; ++d) {
    if (count % shape.extent[d] != 0) return false;
    count /= shape.extent[d];
  }
  return count == 1;
}

}  // namespace detail

/// An unmanaged view of the same memory in the shape `Data`, given its run-time extents. Elements
/// keep their order in memory, so LayoutLeft stays LayoutLeft; the rest becomes LayoutRight.
template <class Data, class Given, std::integral... Extents>
KOKKOS_INLINE_FUNCTION auto reshape(Given&& view, Extents... extents) {
  detail::require_lasting_memory<Given>();
  using View = std::remove_cvref_t<Given>;
  constexpr bool left = detail::has_layout<View, Kokkos::LayoutLeft>;
  using Kept = std::conditional_t<std::is_const_v<typename View::value_type>,
                                  typename detail::ConstData<Data>::type, Data>;
  using Result =
      detail::Alias<View, Kept, std::conditional_t<left, Kokkos::LayoutLeft, Kokkos::LayoutRight>>;
  static_assert(
      std::is_same_v<typename Result::non_const_value_type, typename View::non_const_value_type>,
      "assay::reshape keeps the element type. For packs, see scalarize and repack.");
  static_assert(sizeof...(Extents) == Result::rank_dynamic(),
                "assay::reshape takes one extent for each * of the new type.");

  const auto from = detail::shape_of(view);
  if (!from.is_dense(left)) {
    detail::refuse_anywhere(
        "assay::reshape needs a view without gaps, in LayoutRight or LayoutLeft order",
        ", but this ", from, " view is padded or strided");
  }
  constexpr int rank = detail::rank_of<Result>;
  const detail::Index given[] = {static_cast<detail::Index>(extents)..., 0};
  detail::Shape<rank> to{};
  for (int d = 0; d != rank; ++d) {
    const bool is_given = d + 1 <= static_cast<int>(sizeof...(Extents));
    if (is_given && given[d] < 0) {
      detail::refuse_anywhere("assay::reshape needs extents of 0 or more", ", not ", given[d]);
    }
    to.extent[d] = is_given ? given[d] : Result::static_extent(d);
  }
  if (!detail::holds_exactly(to, from.size())) {
    detail::refuse_anywhere("assay::reshape must keep the number of elements",
                            ", but the view has ", from.size(), " (", from,
                            ") and the new shape is ", to);
  }
  return detail::view_from<Result>(view.data(), to);
}

}  // namespace assay
