#pragma once

// Grids of doubles. Each is a flat array, which is filled and checked in the order of memory, and
// which the kernels see as a view of a higher rank.

#include <assay/detail/view_shape.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>

#include "families/usual_size.hpp"

namespace assay::bench {

template <int Rank, class Layout = Backend::array_layout>
using Field =
    Kokkos::View<typename detail::Dynamic<double, Rank>::type, Layout, Backend::memory_space>;

/// With the contiguous dimension first.
template <int Rank>
using Extents = std::array<int, Rank>;

template <std::size_t Rank>
Index points_in(const std::array<int, Rank>& extents) {
  return std::accumulate(extents.begin(), extents.end(), Index{1}, std::multiplies());
}

/// The smallest grid of at least `size` points that is nearly a cube.
template <int Rank>
Extents<Rank> extents_for(Index size) {
  Extents<Rank> extents;
  extents.fill(std::max(1, static_cast<int>(std::pow(size, 1.0 / Rank)) - 1));
  for (int d = 0; points_in(extents) < size; d = (d + 1) % Rank) ++extents[d];
  return extents;
}

template <class Layout = Backend::array_layout, std::size_t Rank>
Field<Rank, Layout> as_field(const Array<double>& flat, std::array<int, Rank> extents) {
  if (std::is_same_v<Layout, Kokkos::LayoutRight>) std::ranges::reverse(extents);
  return std::apply([&](auto... n) { return Field<Rank, Layout>(flat.data(), n...); }, extents);
}

template <class View>
auto interior_of(const View& field) {
  const auto inner = [&](int d) { return Kokkos::make_pair(1, field.extent_int(d) - 1); };
  return Kokkos::subview(field, inner(0), inner(1), inner(2));
}

/// Every index of `field`, with the tiles that Kokkos chooses.
template <class View>
auto whole_of(const View& field) {
  using Policy = Kokkos::MDRangePolicy<Backend, Kokkos::Rank<View::rank()>>;
  typename Policy::point_type begin{};
  typename Policy::point_type end{};
  for (std::size_t d = 0; d < View::rank(); ++d) end[d] = field.extent_int(d);
  return Policy(begin, end);
}

template <class View>
struct AddPoint {
  View field;
  KOKKOS_FUNCTION void operator()(int i, int j, int k, double& sum) const { sum += field(i, j, k); }
};

template <class View>
double sum_over_mdrange(const View& field) {
  double sum = 0;
  Kokkos::parallel_reduce("assay::mdrange::reduce", whole_of(field), AddPoint<View>{field}, sum);
  return sum;
}

struct GridValue {
  KOKKOS_FUNCTION Index operator()(Index position) const { return noise(position, 0, 40); }
};

/// An output of the same size as the input.
struct CopyData {
  Array<double> in, out;

  explicit CopyData(Index size)
      : in(make_array<double>("assay::grid::in", size, GridValue())),
        out(make_array<double>("assay::grid::out", size, Poison<double>())) {}
};

/// Where the points of a grid lie in one that has a further layer of points on every side.
struct Halo {
  int nx, ny, nz;

  [[nodiscard]] KOKKOS_FUNCTION Index line() const { return nx + 2; }
  [[nodiscard]] KOKKOS_FUNCTION Index plane() const { return line() * (ny + 2); }
  [[nodiscard]] KOKKOS_FUNCTION Index inner(int x, int y, int z) const {
    return (Index{z} * ny + y) * nx + x;
  }
  [[nodiscard]] KOKKOS_FUNCTION Index outer(int x, int y, int z) const {
    return (z + 1) * plane() + (y + 1) * line() + x + 1;
  }
  [[nodiscard]] KOKKOS_FUNCTION Index outer_of(Index inner_position) const {
    const auto position = static_cast<int>(inner_position);
    return outer(position % nx, position / nx % ny, position / nx / ny);
  }
};

/// A grid of rank 3, and an input with a halo around it.
struct HaloData {
  Extents<3> extents;
  Halo halo{extents[0], extents[1], extents[2]};
  Extents<3> outer_extents{halo.nx + 2, halo.ny + 2, halo.nz + 2};
  Array<double> in = make_array<double>("assay::grid::in", points_in(outer_extents), GridValue());
  Array<double> out = make_array<double>("assay::grid::out", points_in(extents), Poison<double>());

  explicit HaloData(Index size) : extents(extents_for<3>(size)) {}

  [[nodiscard]] Field<3> in_field() const { return as_field(in, outer_extents); }
  [[nodiscard]] Field<3> out_field() const { return as_field(out, extents); }

  /// `Expected{halo}` gives the output's elements.
  template <class Expected>
  static Operation<HaloData> operation(Family& family, const char* name) {
    const Extents<3> n = extents_for<3>(usual_size(family, 16, 16));
    const Index size = points_in(n);
    const Index outer_size = points_in(Extents<3>{n[0] + 2, n[1] + 2, n[2] + 2});
    return through_memory<HaloData>(name, "double", size, 16 * size, 8 * (size + outer_size),
                                    writes(&HaloData::out, Expected{{n[0], n[1], n[2]}}));
  }
};

}  // namespace assay::bench
