#pragma once

#include <assay/detail/row_scans.hpp>
#include <assay/detail/scan_walks.hpp>

#include <algorithm>
#include <utility>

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
  detail::run_tasks("assay::row_scans", exec, detail::ceil_div(scans.rows, band), scan_band);
}

/// The same with the grouping of ScanShape.
template <class Exec, class Scans>
void scan_rows_in_bands_of_runs(const Exec& exec, const Scans& scans) {
  using T = typename Scans::Problem::Value;
  using Walk = detail::WalkInRuns<T>;
  constexpr Index most_rows = detail::ceil_div(32 << 10, sizeof(Walk));
  const Index band =
      std::min(most_rows, detail::round_up(detail::ceil_div(scans.rows, exec.concurrency()), 8));
  const auto scan_band = [=](Index task) {
    const auto problem = scans[task * band];
    const Index count = detail::lesser(band, scans.rows - task * band);
    Walk walks[most_rows];
    for (Index k = 0; k < scans.length; ++k) {
      const auto* const terms = &problem.in[k];
      T* const results = &problem.out[k];
      for (Index r = 0; r < count; ++r)
        results[r] = walks[r].next(problem, k, static_cast<T>(terms[r]));
    }
  };
  detail::run_tasks("assay::row_scans", exec, detail::ceil_div(scans.rows, band), scan_band);
}

/// Scans rows that are `apart` from one another side by side, each from left to right.
template <class Scans, int... Row>
void scan_rows_side_by_side(const Scans& scans, Index first, Index apart,
                            std::integer_sequence<int, Row...> /*rows*/) {
  const typename Scans::Problem problems[] = {scans[first + Row * apart]...};
  typename Scans::Problem::Value running[] = {problems[Row].read(0)...};
  ((problems[Row].out[0] = running[Row]), ...);
  for (Index k = 1; k < scans.length; ++k) {
    ((running[Row] = problems[Row].join(running[Row], problems[Row].read(k))), ...);
    ((problems[Row].out[k] = running[Row]), ...);
  }
}

/// A row's operations depend on one another, so a thread takes two rows at once. They lie far
/// apart, so that each is part of a long stream for a core's prefetcher.
template <class Exec, class Scans>
void scan_rows_in_pairs(const Exec& exec, const Scans& scans) {
  const auto scan_share = [scans, threads = Index{exec.concurrency()}](Index thread) {
    const Scans own = scans;  // No store can alias a copy.
    const Index begin = own.rows * thread / threads;
    const Index count = own.rows * (thread + 1) / threads - begin;
    for (Index row = begin; row < begin + count / 2; ++row) {
      scan_rows_side_by_side(own, row, count / 2, std::make_integer_sequence<int, 2>());
    }
    if (count % 2 == 1) detail::scan_alone<Order::serial>(own[begin + count - 1]);
  };
  detail::run_tasks("assay::row_scans", exec, exec.concurrency(), scan_share);
}

}  // namespace assay::backend::cpu
