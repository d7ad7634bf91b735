#pragma once

#include <assay/detail/best.hpp>
#include <assay/detail/exact_portable.hpp>
#include <assay/detail/histogram_problem.hpp>
#include <assay/detail/order.hpp>
#include <assay/detail/row_scans.hpp>
#include <assay/detail/scan_portable.hpp>
#include <assay/detail/selection.hpp>
#include <assay/detail/sum_portable.hpp>
#include <assay/detail/team_sum_portable.hpp>

namespace assay::detail {

/// The kernels that run on any execution space. A backend's own set has the same members; it
/// derives from this one, and hides those that it does better.
struct PortableKernels {
  /// Whether `scan` itself reports the overflows of a problem that is watched.
  static constexpr bool scan_watches = true;

  /// With fewer long rows of this type, `row_scans` would leave threads or warps idle.
  template <class T, class Exec>
  static Index fewest_long_rows(const Exec& exec) {
    return exec.concurrency() / (is_host<Exec> ? 1 : 256);
  }

  /// Solves a ScanProblem with the grouping of ScanShape or, in Order::fast, with any.
  template <Order O, class Exec, class Problem>
  static void scan(const Exec& exec, const Problem& problem) {
    scan_in_two_passes(exec, problem);
  }

  /// Solves each row of a RowScans.
  template <Order O, class Exec, class Scans>
  static void row_scans(const Exec& exec, const Scans& scans) {
    run_tasks("assay::row_scans", exec, scans.rows, ScanOneRow<O, Scans>{scans});
  }

  /// Sets out[r] to the sum of rows[r]. The reproducible order runs at the speed of memory, so
  /// Order::fast uses it too.
  template <Order O, class T, Contiguous C, class Exec, class Rows, class Out>
  static void row_sums(const Exec& exec, const Rows& rows, const Out& out) {
    if constexpr (O == Order::exact) {
      sum_rows_exactly<T>(exec, rows, out);
    } else if constexpr (O == Order::serial) {
      sum_rows_serially<T>(exec, rows, out);
    } else {
      sum_rows<T>(exec, rows, out);
    }
  }

  /// Sets out[0] to the Best or the BestAt of a row.
  template <class Candidate, class Exec, class Term, class Out>
  static void find_best(const Exec& exec, const OneRow<Term>& row, const Out& out) {
    sum_rows<Candidate>(exec, candidates<Candidate>(row), out);
  }

  /// Solves a Selection.
  template <class Exec, class Selection>
  static void select(const Exec& exec, const Selection& selection) {
    select_in_tasks(exec, selection);
  }

  /// Sets out[b] to the total of bin b of a HistogramProblem.
  template <class Exec, class Problem, class Out>
  static void histogram(const Exec& exec, const Problem& problem, const Out& out) {
    count_in_shares(exec, problem, out);
  }

  /// The sum of the terms [begin, end), in every thread of the team, in any order but exact.
  template <Order O, class T, class Team, class Term>
  KOKKOS_INLINE_FUNCTION static T team_sum(const Team& team, const Term& term, Index begin,
                                           Index end) {
    if constexpr (O == Order::fast) {
      return portable_team_fast_sum<T>(team, term, begin, end);
    } else if constexpr (O == Order::serial) {
      return portable_team_serial_sum<T>(team, term, begin, end);
    } else {
      return portable_team_reproducible_sum<T>(team, term, begin, end);
    }
  }

  /// Solves an inclusive ScanProblem of at least one element. The caller has the barriers.
  template <Order O, class Team, class Problem>
  KOKKOS_INLINE_FUNCTION static void team_scan(const Team& team, const Problem& problem) {
    Kokkos::single(Kokkos::PerTeam(team), [&] { scan_alone<O>(problem); });
  }
};

}  // namespace assay::detail
