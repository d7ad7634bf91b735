#pragma once

#include "kokkos/support/property.hpp"

namespace assay::test::instance {

/// An instance for each weight, or a skipped case if it has too few threads for them.
template <class Exec>
std::vector<Exec> partitions(Case& c, const std::vector<double>& weights) {
  const bool shares_threads = c.target().backend == "OpenMP";
  if (shares_threads && Exec().concurrency() < std::ssize(weights)) c.discard();
  return Kokkos::Experimental::partition_space(Exec(), weights);
}

/// Takes every cell from x to 3x + `step`, so that steps show their order. The first cell takes a
/// while, so that whatever does not wait for the kernel comes too early.
struct SlowStep {
  std::uint64_t* cells;
  int step;

  KOKKOS_FUNCTION void operator()(Index i) const {
    volatile std::uint64_t* const cell = &cells[i];
    std::uint64_t before = 0;
    for (int reads = i == 0 ? 2000 : 1; reads > 0; --reads) before = *cell;
    *cell = 3 * before + step;
  }
};

}  // namespace assay::test::instance
