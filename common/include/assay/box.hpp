#pragma once

#include <assay/detail/refuse.hpp>
#include <assay/detail/view_shape.hpp>

#include <array>
#include <concepts>
#include <limits>

namespace assay {
namespace detail {

/// Lets braces hold integers of mixed types, as in `{view.extent(0), 72}`.
struct Bound {
  Index value;

  template <std::integral Number>
  Bound(Number number) : value(static_cast<Index>(number)) {}
};

}  // namespace detail

/// The points whose indices run from `begin` to before `end`. `Layout` says which index moves
/// through memory in the smallest steps, as it does for a View; by default that is as in the
/// execution space's own Views. It changes the speed, and never a result that is promised.
template <int Rank, class Layout = void>
struct Box {
  static_assert(std::is_void_v<Layout> || std::is_same_v<Layout, Kokkos::LayoutLeft> ||
                    std::is_same_v<Layout, Kokkos::LayoutRight>,
                "assay: a Box is in LayoutLeft or LayoutRight.");
  static constexpr int rank = Rank;
  using layout = Layout;

  std::int64_t begin[Rank] = {};
  std::int64_t end[Rank] = {};

  Box() = default;
  Box(const detail::Bound (&begins)[Rank], const detail::Bound (&ends)[Rank]) {
    for (int d = 0; d < Rank; ++d) {
      begin[d] = begins[d].value;
      end[d] = ends[d].value;
    }
  }
  template <std::same_as<Layout> Given>
  Box(const detail::Bound (&begins)[Rank], const detail::Bound (&ends)[Rank], Given /*layout*/)
      : Box(begins, ends) {}
};

template <std::size_t Rank>
Box(const detail::Bound (&)[Rank], const detail::Bound (&)[Rank]) -> Box<Rank>;
template <std::size_t Rank, class Layout>
Box(const detail::Bound (&)[Rank], const detail::Bound (&)[Rank], Layout) -> Box<Rank, Layout>;

/// The indices of a view, in its layout, without so many ghost cells on every side.
template <class View>
auto box_of(const View& view, std::int64_t ghosts = 0) {
  using Layout = std::conditional_t<detail::has_layout<View, Kokkos::LayoutStride>, void,
                                    typename View::array_layout>;
  if (ghosts < 0) detail::refuse("assay::box_of needs 0 ghost cells or more", ", not ", ghosts);
  Box<detail::rank_of<View>, Layout> box;
  for (int d = 0; d < box.rank; ++d) {
    std::int64_t first = 0;
    if constexpr (detail::has_offsets<View>) first = view.begin(d);
    box.begin[d] = first + ghosts;
    box.end[d] = first + std::max(ghosts, static_cast<std::int64_t>(view.extent(d)) - ghosts);
  }
  return box;
}

namespace detail {

template <int Rank, class Layout = void, class Extents>
Box<Rank, Layout> box_with_extents(const Extents& extents) {
  Box<Rank, Layout> box;
  for (int d = 0; d < Rank; ++d) box.end[d] = Bound(extents[d]).value;
  return box;
}

/// These are all that may stand for the bounds of a reduction, but for extents in braces.
template <int Rank, class Layout>
Box<Rank, Layout> as_box(const Box<Rank, Layout>& box) {
  return box;
}
inline Box<1> as_box(Bound length) { return {{0}, {length}}; }
template <std::integral Number, std::size_t Rank>
Box<Rank> as_box(const std::array<Number, Rank>& extents) {
  return box_with_extents<Rank>(extents);
}
template <std::integral Number, std::size_t Rank>
Box<Rank> as_box(const Kokkos::Array<Number, Rank>& extents) {
  return box_with_extents<Rank>(extents);
}

template <class Given>
concept Bounds = requires(const Given& bounds) { as_box(bounds); };

/// Refuses a box that ends before it begins, or whose points can't be counted.
template <int Rank, class Layout>
Index points_in(const Box<Rank, Layout>& box) {
  constexpr std::uint64_t most = std::uint64_t{1} << 44;
  std::uint64_t points = 1;
  for (int d = 0; d < Rank; ++d) {
    if (box.end[d] < box.begin[d]) {
      refuse("assay: a box must not end before it begins", ", but dimension ", d, " runs from ",
             box.begin[d], " to ", box.end[d]);
    }
    const std::uint64_t extent = static_cast<std::uint64_t>(box.end[d]) - box.begin[d];
    points = extent != 0 && points > most / extent ? most + 1 : points * extent;
  }
  if (points > most) refuse("assay: a box may have at most 2^44 points");
  return static_cast<Index>(points);
}

}  // namespace detail
}  // namespace assay
