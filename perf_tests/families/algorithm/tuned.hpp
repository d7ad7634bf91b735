#pragma once

// Faster ways to select and to draw random numbers. docs/spellings.md quotes them.

#include <Kokkos_Random.hpp>
#include <assay/scan.hpp>

#include "families/usual_size.hpp"

namespace assay::bench::algorithm {

/// A thread of copy_if_in_groups has so many elements.
inline constexpr int group_length = on_host ? 2048 : 8;

/// `ends` has an element for each group. Returns how many values it copied.
template <class T, class Predicate>
Index copy_if_in_groups(const Array<T>& in, const Array<T>& out, const Array<int>& ends,
                        Predicate keeps) {
  const Kokkos::RangePolicy<Backend> groups(0, ends.size());
  const Index size = std::ssize(in);
  Kokkos::parallel_for(
      "assay::copy_if::count", groups, KOKKOS_LAMBDA(Index group) {
        const Index first = group * group_length;
        int kept = 0;
        for (int k = 0; k < group_length; ++k) kept += first + k < size && keeps(in(first + k));
        ends(group) = kept;
      });
  assay::inclusive_scan(Backend(), ends, ends);
  Kokkos::parallel_for(
      "assay::copy_if::write", groups, KOKKOS_LAMBDA(Index group) {
        const int end = ends(group);
        int to = group == 0 ? 0 : ends(group - 1);
        // A CPU would mispredict a branch, so there the next value overwrites one that is not kept.
        for (Index i = group * group_length; to < end; ++i) {
          const T value = in(i);
          if (on_host || keeps(value)) out(to) = value;
          to += keeps(value);
        }
      });
  int total = 0;
  Kokkos::deep_copy(total, Kokkos::subview(ends, ends.size() - 1));
  return total;
}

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
