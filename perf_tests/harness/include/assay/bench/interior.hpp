#pragma once

// How a reference is told of the ghost cells that an operation skips.

#include <type_traits>
#include <utility>
#include <vector>

#include "assay/bench/trial.hpp"

namespace assay::bench {

/// The layers of ghost cells at the two ends of one dimension.
struct GhostLayers {
  Index before;
  Index after;

  GhostLayers(Index each) : before(each), after(each) {}
  template <class A, class B>
  GhostLayers(const std::pair<A, B>& ends)
      : before{static_cast<Index>(ends.first)}, after{static_cast<Index>(ends.second)} {}
};

/// A view among the members of `Data`, without its ghost cells.
template <class Data, class View>
struct InteriorOf {
  // Without this name, nvcc writes the declaration with parentheses that g++ warns of.
  using Member = View Data::*;

  Member member;
  std::vector<GhostLayers> ghosts;  ///< Of each dimension.
};

/// The view `member` without `layers` of ghost cells at both ends of every dimension. Give one
/// number for all dimensions or one for each, and a std::pair where the two ends differ.
template <class Data, class View, class... Layers>
InteriorOf<Data, View> interior(View Data::* member, const Layers&... layers) {
  static_assert(sizeof...(Layers) == 1 || sizeof...(Layers) == View::rank(),
                "assay: interior takes one number of ghost layers for all dimensions, or one for "
                "each, as in interior(&Data::u, 2, 2, 0).");
  static_assert((!std::is_floating_point_v<Layers> && ...),
                "assay: ghost layers are whole numbers. A tolerance is the last argument of "
                "writes or updates.");
  std::vector<GhostLayers> ghosts{GhostLayers(layers)...};
  const GhostLayers first = ghosts.front();
  ghosts.resize(View::rank(), first);
  return {member, ghosts};
}

}  // namespace assay::bench
