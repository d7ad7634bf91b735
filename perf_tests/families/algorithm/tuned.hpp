#pragma once

// A faster way to draw random numbers. docs/spellings.md quotes it.

#include <Kokkos_Random.hpp>

#include "families/usual_size.hpp"

namespace assay::bench::algorithm {

/// Which elements a thread fills. A GPU's neighbouring threads must write neighbouring elements.
struct Strand {
  static constexpr int length = on_host ? 4096 : 256;
  static constexpr int step = on_host ? 1 : 32;

  static Index count(Index size) { return detail::ceil_div(size, Index{length} * step) * step; }
  KOKKOS_FUNCTION static Index first(Index strand) {
    return strand / step * step * length + strand % step;
  }
};

inline void fill_with_random_strands(const Array<double>& out,
                                     const Kokkos::Random_XorShift64_Pool<Backend>& pool) {
  const Index size = std::ssize(out);
  Kokkos::parallel_for(
      "assay::random::strands", Kokkos::RangePolicy<Backend>(0, Strand::count(size)),
      KOKKOS_LAMBDA(Index strand) {
        auto generator = pool.get_state();
        Index i = Strand::first(strand);
        for (int k = 0; k < Strand::length && i < size; ++k, i += Strand::step) {
          out(i) = static_cast<double>(static_cast<Index>(generator.urand64() >> 11)) * 0x1p-53;
        }
        pool.free_state(generator);
      });
}

}  // namespace assay::bench::algorithm
