#pragma once

#include <assay/detail/gpu_histogram.hpp>
#include <assay/detail/gpu_row_scans.hpp>
#include <assay/detail/gpu_scan.hpp>
#include <assay/detail/gpu_selection.hpp>
#include <assay/detail/gpu_short_slabs.hpp>
#include <assay/detail/gpu_sum.hpp>
#include <assay/detail/portable_kernels.hpp>

namespace assay::detail {

/// The portable kernels that suit a GPU: teams load neighbouring elements together. They use
/// Kokkos's own means alone, assume no width of a warp, and never wait for another team.
struct GpuKernels : PortableKernels {
  static constexpr bool scan_watches = false;

  template <Order O, class Exec, class Problem>
  static void scan(const Exec& exec, const Problem& problem) {
    if constexpr (teams_can_scan<typename Problem::Value>) {
      scan_in_teams(exec, problem);
    } else {
      PortableKernels::scan<O>(exec, problem);
    }
  }

  template <Order O, class Exec, class Scans>
  static void row_scans(const Exec& exec, const Scans& scans) {
    if constexpr (teams_can_scan<typename Scans::Problem::Value>) {
      scan_rows_in_teams<O>(exec, scans);
    } else {
      PortableKernels::row_scans<O>(exec, scans);
    }
  }

  template <Order O, class T, Contiguous C, class Exec, class Rows, class Out>
  static void row_sums(const Exec& exec, const Rows& rows, const Out& out) {
    if constexpr (O == Order::exact || O == Order::serial || sizeof(T) > 16) {
      PortableKernels::row_sums<O, T, C>(exec, rows, out);
    } else {
      if constexpr (IsMatrix<Rows>) {
        // A thread for each row wastes little of its loads then, and has enough rows to go round.
        const bool is_short = rows.length <= (rows_are_interleaved(rows) ? sum_block / 4 : 8);
        if (is_short) return PortableKernels::row_sums<O, T, C>(exec, rows, out);
      } else if constexpr (HasSlabs<Rows> && O == Order::reproducible) {
        if (has_interleaved_slabs(rows)) return sum_slabs<T, KokkosTeams>(exec, rows, out);
      }
      sum_rows_in_teams<T>(exec, rows, out);
    }
  }

  template <class Candidate, class Exec, class Term, class Out>
  static void find_best(const Exec& exec, const OneRow<Term>& row, const Out& out) {
    row_sums<Order::fast, Candidate, Contiguous::rows>(exec, candidates<Candidate>(row), out);
  }

  template <class Exec, class Selection>
  static void select(const Exec& exec, const Selection& selection) {
    select_in_teams(exec, selection);
  }

  template <class Exec, class Problem, class Out>
  static void histogram(const Exec& exec, const Problem& problem, const Out& out) {
    count_in_teams<KokkosTeams>(exec, problem, out);
  }
};

}  // namespace assay::detail
