#pragma once

// Inputs are whole numbers that follow from the index. So every sum is exact in any order, and a
// reference can be computed from the index alone, in integers, without reading any array.

#include <assay/detail/index.hpp>

#include <cstdint>
#include <string>

#include "assay/testing/backends.hpp"
#include "assay/testing/fault.hpp"

namespace assay::suite {

/// A number below 2^bits that looks random, but follows from `i`. Each `salt` from 0 to 3 gives
/// another sequence.
KOKKOS_FORCEINLINE_FUNCTION Index noise(Index i, int salt, int bits) {
  std::uint64_t x = (static_cast<std::uint64_t>(i) * 4 + salt + 1) * 0x9E3779B97F4A7C15ULL;
  x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL;
  // A shift by 64 is undefined, so a mask takes its place.
  const std::uint64_t mask = bits > 0 ? ~std::uint64_t{0} : 0;
  return static_cast<Index>((x >> ((64 - bits) & 63)) & mask);
}

/// The same as a function of the index alone, for make_array and fill.
struct Noise {
  int bits;
  int salt = 0;

  KOKKOS_FUNCTION Index operator()(Index i) const { return noise(i, salt, bits); }
};

template <class T, class Exec = Backend>
using Array = Kokkos::View<T*, Kokkos::LayoutRight, typename Exec::memory_space>;

/// Calls `function` with the indices of element number `position` of `view`, where the last index
/// counts fastest.
template <int Dimension = -1, class View, class Function, class... Later>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) at_position(const View& view, Index position,
                                                       const Function& function, Later... later) {
  constexpr int dimension = Dimension < 0 ? static_cast<int>(View::rank()) - 1 : Dimension;
  static_assert(dimension >= 0, "assay: an array needs a rank of 1 or more.");
  if constexpr (dimension == 0) {
    return function(position, later...);
  } else {
    const auto extent = static_cast<Index>(view.extent(dimension));
    return at_position<dimension - 1>(view, position / extent, function, position % extent,
                                      later...);
  }
}

template <class View, class Function>
struct Fill {
  View view;
  Function of_indices;

  KOKKOS_FUNCTION void operator()(Index position) const {
    at_position(view, position, view) =
        static_cast<typename View::value_type>(at_position(view, position, of_indices));
  }
};

/// Sets each element of a view of any rank to what `of_indices` returns for its indices.
template <class Exec = Backend, class View, class Function>
void fill(const View& view, const Function& of_indices) {
  Kokkos::parallel_for("assay::fill", detail::Range<Exec>(0, view.size()),
                       Fill<View, Function>{view, of_indices});
}

/// An array whose element i is `of_index(i)`. Its pages are first touched by the policy that the
/// benchmarks time.
template <class T, class Exec = Backend, class Function>
Array<T, Exec> make_array(const std::string& label, Index size, const Function& of_index) {
  Array<T, Exec> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), size);
  fill<Exec>(array, of_index);
  return array;
}

}  // namespace assay::suite
