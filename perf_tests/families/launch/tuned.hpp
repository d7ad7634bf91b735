#pragma once

// Cheaper ways to launch and to allocate. docs/spellings.md quotes them.

#include "families/usual_size.hpp"

namespace assay::bench {

template <int Length>
void look_up(const Array<double>& table, const Array<double>& out) {
  Kokkos::parallel_for(
      "assay::launch::look_up", Kokkos::RangePolicy<Backend>(0, out.size()),
      KOKKOS_LAMBDA(Index i) { out(i) = table(i % Length); });
}

inline constexpr const char* uninitialized_spelling = "WithoutInitializing";

inline Array<double> allocate_uninitialized(Index size) {
  return Array<double>(
      Kokkos::view_alloc(Backend(), Kokkos::WithoutInitializing, "assay::temporary"), size);
}

}  // namespace assay::bench
