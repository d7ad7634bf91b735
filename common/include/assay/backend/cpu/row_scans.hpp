#pragma once

#include <assay/detail/row_scans.hpp>

#include <algorithm>

namespace assay::backend::cpu {

using detail::Index;

/// Scans neighbouring rows side by side, each from left to right, where columns are contiguous.
template <class Exec, class Scans>
void scan_rows_in_bands(const Exec& exec, const Scans& scans) {
  using T = typename Scans::Problem::Value;
  // A band's last column stays in the L1 cache, and no two bands share more than a cache line.
  const Index band =
      std::clamp<Index>(detail::ceil_div(scans.rows, exec.concurrency()),
                        detail::ceil_div(64, sizeof(T)), detail::ceil_div(8192, sizeof(T)));
  const auto scan_band = [=](Index task) {
    const auto problem = scans[task * band];
    const Index count = detail::lesser(band, scans.rows - task * band);
    for (Index r = 0; r < count; ++r) (&problem.out[0])[r] = static_cast<T>((&problem.in[0])[r]);
    for (Index k = 1; k < scans.length; ++k) {
      const auto* const terms = &problem.in[k];
      const T* const before = &problem.out[k - 1];
      T* const after = &problem.out[k];
      for (Index r = 0; r < count; ++r)
        after[r] = problem.join(before[r], static_cast<T>(terms[r]));
    }
  };
  Kokkos::parallel_for("assay::row_scans",
                       detail::task_range(exec, detail::ceil_div(scans.rows, band)), scan_band);
}

}  // namespace assay::backend::cpu
