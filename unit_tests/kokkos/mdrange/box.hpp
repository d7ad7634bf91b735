#pragma once

// Runs an MDRangePolicy over a box of indices, and counts the calls for each.

#include "kokkos/support/property.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::mdrange {

struct Box {
  int rank = 0;
  Index lower[6] = {};
  Index extent[6] = {};
  Index tile[6] = {};  ///< All 0 for Kokkos's own choice.

  [[nodiscard]] Index volume() const;
  [[nodiscard]] Index tile_volume() const;
};

struct BoxMarker {
  using value_type = Index;
  Box box;
  Tally tally;

  /// Returns the position plus one. Not inlined, since a host has a nest of loops for each rank,
  /// direction and kind of tile, and unrolls them.
  KOKKOS_FUNCTION __attribute__((noinline)) Index visit(const Index* indices) const {
    Index position = 0;
    for (int d = 0; d < box.rank && position >= 0; ++d) {
      const auto offset = static_cast<Index>(static_cast<std::uint64_t>(indices[d]) - box.lower[d]);
      position = 0 <= offset && offset < box.extent[d] ? position * box.extent[d] + offset : -1;
    }
    tally.mark(position);
    return position + 1;
  }
};

template <class I, class Dimensions, class... Tag>
struct BoxBody;

template <class I, std::size_t... D, class... Tag>
struct BoxBody<I, std::index_sequence<D...>, Tag...> : BoxMarker {
  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, typename Repeated<I, D>::Type... i) const {
    const Index indices[] = {static_cast<Index>(i)...};
    visit(indices);
  }
  KOKKOS_FUNCTION void operator()(Tag... /*tag*/, typename Repeated<I, D>::Type... i,
                                  Index& sum) const {
    const Index indices[] = {static_cast<Index>(i)...};
    sum += visit(indices);
  }
};

/// `I` is the type of the body's parameters.
template <class Policy, class I, class... Tag>
Index run_box(const BoxMarker& marker, bool is_reduction) {
  typename Policy::point_type lower{}, upper{};
  typename Policy::tile_type tile{};
  for (int d = 0; d < Policy::rank; ++d) {
    lower[d] = marker.box.lower[d];
    upper[d] = marker.box.lower[d] + marker.box.extent[d];
    tile[d] = marker.box.tile[d];
  }
  const Policy policy = tile[0] == 0 ? Policy(lower, upper) : Policy(lower, upper, tile);
  const BoxBody<I, std::make_index_sequence<Policy::rank>, Tag...> body{marker};
  Index total = unwritten;
  if (is_reduction) {
    Kokkos::parallel_reduce("assay::test::box", policy, body, total);
  } else {
    Kokkos::parallel_for("assay::test::box", policy, body);
  }
  return total;
}

/// An instance of MDRangePolicy.
struct BoxPolicy {
  std::string_view name;
  int rank;
  Index lowest;   ///< The smallest bound that it may be given,
  Index highest;  ///< and the largest.
  bool has_unsigned_index;
  bool is_first_index_fastest;  ///< Within a tile.
  unsigned launch_bound;        ///< 0 for none.
  Index (*run)(const BoxMarker&, bool is_reduction);
};

template <class Policy, class I = int, class... Tag>
BoxPolicy box_policy(std::string_view name) {
  return {name,
          Policy::rank,
          std::numeric_limits<I>::lowest(),
          std::numeric_limits<I>::max(),
          std::is_unsigned_v<typename Policy::index_type>,
          Policy::inner_direction == Kokkos::Iterate::Left,
          Policy::launch_bounds::maxTperB,
          run_box<Policy, I, Tag...>};
}

void check_box(Case& c, const BoxPolicy& policy, const Box& box, bool is_reduction);

}  // namespace assay::test::mdrange
