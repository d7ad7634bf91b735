#pragma once

// Inputs are whole numbers that follow from the index. So every sum is exact in any order, and a
// reference can be computed from the index alone, in integers, without reading any array.

#include <assay/detail/index.hpp>

#include <cstdint>
#include <string>

#include "harness/row.hpp"

namespace assay::perf {

/// `bits` well-mixed bits, different for each `salt`.
KOKKOS_FORCEINLINE_FUNCTION Index noise(Index i, int salt, int bits) {
  std::uint64_t x = (static_cast<std::uint64_t>(i) * 4 + salt + 1) * 0x9E3779B97F4A7C15ULL;
  x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL;
  return static_cast<Index>(x >> (64 - bits));
}

template <class T, class Exec>
using Array = Kokkos::View<T*, Kokkos::LayoutRight, typename Exec::memory_space>;

template <class View, class Function>
struct Fill {
  View view;
  Function of_index;

  KOKKOS_FUNCTION void operator()(Index i) const {
    view(i) = static_cast<typename View::value_type>(of_index(i));
  }
};

template <class Exec, class View, class Function>
void fill(const View& view, const Function& of_index) {
  Kokkos::parallel_for("assay::fill", detail::Range<Exec>(0, view.extent(0)),
                       Fill<View, Function>{view, of_index});
}

/// Its pages are first touched by the policy that the benchmarks time.
template <class T, class Exec, class Function>
Array<T, Exec> make_array(const std::string& label, Index size, const Function& of_index) {
  Array<T, Exec> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), size);
  fill<Exec>(array, of_index);
  return array;
}

}  // namespace assay::perf
