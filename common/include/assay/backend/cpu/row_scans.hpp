#pragma once

#include <assay/detail/row_scans.hpp>
#include <assay/detail/scan_walks.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace assay::backend::cpu {

using detail::Index;

/// Whether an order may differ from a single chain. Up to one run, it still does not.
template <Order O, class Scans>
inline constexpr bool has_runs =
    O == Order::reproducible && !detail::ignores_grouping<typename Scans::Problem::Value>;

/// Neighbouring rows of a matrix whose columns are contiguous, which are scanned side by side.
template <class Problem, class T = typename Problem::Value>
struct ScanBand {
  /// A band's last column stays in the L1 cache, and no two bands share more than a cache line.
  static constexpr Index least_rows = detail::ceil_div(64, sizeof(T));
  static constexpr Index most_rows = detail::ceil_div(8192, sizeof(T));

  Problem first_row;
  Index rows;

  /// Scans the columns before `end` from left to right.
  void scan_in_one_chain(Index end) const {
    for (Index r = 0; r < rows; ++r) result(r, 0) = term(r, 0);
    in_stretches(1, end, [own = *this](Index r, Index first, int columns) {
      T running = own.result(r, first - 1);
      for (Index k = first; k < first + columns; ++k)
        own.result(r, k) = running = own.first_row.join(running, own.term(r, k));
    });
  }

  /// With the grouping of ScanShape. The rows are longer than a run.
  void scan_in_runs() const {
    constexpr Index run = Problem::Shape::run;
    scan_in_one_chain(run);
    // Within the first group, what comes before a run is the last result.
    const bool has_groups = first_row.size > Problem::Shape::group;
    std::vector<detail::RunPrefix<T>> prefixes(has_groups ? rows : 0);
    std::vector<T> in_run(&result(0, run - 1), &result(0, run - 1) + rows);
    std::vector<T> before_run = in_run;
    for (Index start = run; start < first_row.size; start += run) {
      for (Index r = 0; r < rows; ++r) {
        if (has_groups) prefixes[r].pass(first_row, start, in_run[r]);
        before_run[r] = has_groups ? prefixes[r].before_run().value : result(r, start - 1);
        in_run[r] = term(r, start);
        result(r, start) = first_row.join(before_run[r], in_run[r]);
      }
      const Index end = detail::lesser(start + run, first_row.size);
      in_stretches(start + 1, end, [&, own = *this](Index r, Index first, int columns) {
        const T before = before_run[r];
        T running = in_run[r];
        for (Index k = first; k < first + columns; ++k) {
          running = own.first_row.join(running, own.term(r, k));
          own.result(r, k) = own.first_row.join(before, running);
        }
        in_run[r] = running;
      });
    }
  }

 private:
  /// Calls `scan(row, first, columns)` for a few columns of every row at a time, since a core reads
  /// several streams faster than one. No store can alias the copy of `scan`.
  template <int Columns = 8, class Scan>
  void in_stretches(Index first, Index end, const Scan scan) const {
    for (; first + Columns <= end; first += Columns) {
      for (Index r = 0, count = rows; r < count; ++r) scan(r, first, Columns);
    }
    if constexpr (Columns > 1) in_stretches<Columns == 8 ? 4 : 1>(first, end, scan);
  }

  [[nodiscard]] T term(Index row, Index column) const {
    return static_cast<T>((&first_row.in[column])[row]);
  }
  [[nodiscard]] T& result(Index row, Index column) const { return (&first_row.out[column])[row]; }
};

template <Order O, class Exec, class Scans>
void scan_rows_in_bands(const Exec& exec, const Scans& scans) {
  using Rows = ScanBand<typename Scans::Problem>;
  const Index rows = std::clamp(detail::ceil_div(scans.rows, exec.concurrency()), Rows::least_rows,
                                Rows::most_rows);
  const auto scan_band = [=](Index task) {
    const Rows band{scans[task * rows], detail::lesser(rows, scans.rows - task * rows)};
    if constexpr (has_runs<O, Scans>) {
      if (scans.length > Scans::Problem::Shape::run) return band.scan_in_runs();
    }
    band.scan_in_one_chain(scans.length);
  };
  detail::run_tasks("assay::row_scans", exec, detail::ceil_div(scans.rows, rows), scan_band);
}

/// Scans rows that are `apart` from one another side by side: in runs, or else in one chain.
template <bool InRuns, class Scans, int... Row>
void scan_rows_side_by_side(const Scans& scans, Index first, Index apart,
                            std::integer_sequence<int, Row...> /*rows*/) {
  using T = typename Scans::Problem::Value;
  constexpr Index run = Scans::Problem::Shape::run;
  const typename Scans::Problem problems[] = {scans[first + Row * apart]...};
  T running[] = {problems[Row].read(0)...};
  ((problems[Row].out[0] = running[Row]), ...);
  for (Index k = 1; k < (InRuns ? detail::lesser(run, scans.length) : scans.length); ++k) {
    ((running[Row] = problems[Row].join(running[Row], problems[Row].read(k))), ...);
    ((problems[Row].out[k] = running[Row]), ...);
  }
  if constexpr (InRuns) {
    detail::RunPrefix<T> prefixes[sizeof...(Row)];
    for (Index start = run; start < scans.length; start += run) {
      (prefixes[Row].pass(problems[Row], start, running[Row]), ...);
      const T before[] = {prefixes[Row].before_run().value...};
      ((running[Row] = problems[Row].read(start)), ...);
      for (Index k = start;;) {
        ((problems[Row].out[k] = problems[Row].join(before[Row], running[Row])), ...);
        if (++k == detail::lesser(start + run, scans.length)) break;
        ((running[Row] = problems[Row].join(running[Row], problems[Row].read(k))), ...);
      }
    }
  }
}

/// A row's operations depend on one another, so a thread takes two rows at once. They lie far
/// apart, so that each is part of a long stream for a core's prefetcher.
template <Order O, class Exec, class Scans>
void scan_rows_in_pairs(const Exec& exec, const Scans& scans) {
  const auto scan_share = [scans, threads = Index{exec.concurrency()}](Index thread) {
    const Scans own = scans;  // No store can alias a copy.
    const Index begin = own.rows * thread / threads;
    const Index count = own.rows * (thread + 1) / threads - begin;
    for (Index row = begin; row < begin + count / 2; ++row) {
      scan_rows_side_by_side<has_runs<O, Scans>>(own, row, count / 2,
                                                 std::make_integer_sequence<int, 2>());
    }
    if (count % 2 == 1)
      scan_rows_side_by_side<has_runs<O, Scans>>(own, begin + count - 1, 0,
                                                 std::make_integer_sequence<int, 1>());
  };
  detail::run_tasks("assay::row_scans", exec, exec.concurrency(), scan_share);
}

}  // namespace assay::backend::cpu
