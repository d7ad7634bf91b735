#pragma once

#include "kokkos/support/property.hpp"

namespace assay::test {

/// Lets OpenMP's regions nest to so many levels while it lives.
class OpenMPLevels {
#ifdef KOKKOS_ENABLE_OPENMP
 public:
  explicit OpenMPLevels(int levels) { omp_set_max_active_levels(levels); }
  OpenMPLevels(const OpenMPLevels&) = delete;
  OpenMPLevels& operator=(const OpenMPLevels&) = delete;
  ~OpenMPLevels() { omp_set_max_active_levels(before_); }

 private:
  int before_ = omp_get_max_active_levels();
#else
 public:
  explicit OpenMPLevels(int /*levels*/) {}
#endif
};

/// Unless OpenMP may nest, Kokkos 5 gives copies of its default instance in the place of new ones.
template <class Exec>
std::vector<Exec> partitions(const std::vector<double>& weights) {
  const OpenMPLevels nesting(2);
  return Kokkos::Experimental::partition_space(Exec(), weights);
}

/// An instance for each weight, or a skipped case if it has too few threads for them.
template <class Exec>
std::vector<Exec> partitions(Case& c, const std::vector<double>& weights) {
  const bool shares_threads = c.target().backend == "OpenMP";
  if (shares_threads && Exec().concurrency() < std::ssize(weights)) c.discard();
  return partitions<Exec>(weights);
}

/// A new instance, which has all the threads of the default one.
template <class Exec>
Exec new_instance() {
  return partitions<Exec>({1}).front();
}

template <class Exec>
Exec draw_instance(Case& c) {
  return c.word("instance", {"default", "new"}) == "new" ? new_instance<Exec>() : Exec();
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

}  // namespace assay::test
