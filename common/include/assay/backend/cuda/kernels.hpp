#pragma once

#include <assay/backend/cuda/block_teams.hpp>
#include <assay/backend/cuda/box_columns.hpp>
#include <assay/backend/cuda/exact_rows.hpp>
#include <assay/backend/cuda/interleaved_sums.hpp>
#include <assay/backend/cuda/row_scans.hpp>
#include <assay/backend/cuda/scan.hpp>
#include <assay/backend/cuda/selection.hpp>
#include <assay/backend/cuda/serial_sum.hpp>
#include <assay/backend/cuda/sum.hpp>
#include <assay/backend/cuda/team_scan.hpp>
#include <assay/backend/cuda/team_sum.hpp>
#include <assay/detail/gpu_kernels.hpp>

namespace assay::backend::cuda {

/// Each kernel keeps values in the 48 KiB of shared memory that a block may have, so each leaves
/// values above some size to the portable one.
struct Kernels : detail::PortableKernels {
  template <class T>
  static Index fewest_long_rows(const Kokkos::Cuda& exec) {
    return sizeof(T) <= 16 ? 2 : PortableKernels::fewest_long_rows<T>(exec);
  }

  template <Order O, class Problem>
  static void scan(const Kokkos::Cuda& exec, const Problem& problem) {
    if constexpr (!scan_fits_shared_memory<typename Problem::Value>) {
      PortableKernels::scan<O>(exec, problem);
    } else {
      cuda::scan(exec, problem);
    }
  }

  template <Order O, class Scans>
  static void row_scans(const Kokkos::Cuda& exec, const Scans& scans) {
    using T = typename Scans::Problem::Value;
    constexpr bool is_free = O == Order::fast || detail::ignores_grouping<T>;
    if constexpr (sizeof(T) <= 16 && (is_free || O == Order::reproducible)) {
      cuda::scan_rows(exec, scans);
    } else {
      detail::GpuKernels::row_scans<O>(exec, scans);
    }
  }

  template <Order O, class T, detail::Contiguous C, class Rows, class Out>
  static void row_sums(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
    if constexpr (O == Order::exact) {
      if constexpr (detail::may_try_quickly<Rows, Out>) {
        if (rows.length <= detail::longest_quick_row && !detail::rows_are_interleaved(rows))
          return sum_short_rows_exactly<T>(exec, rows, out);
      }
      PortableKernels::row_sums<O, T, C>(exec, rows, out);
    } else if constexpr (sizeof(T) > 16) {
      PortableKernels::row_sums<O, T, C>(exec, rows, out);
    } else if constexpr (O == Order::serial) {
      // Where columns are contiguous, the portable thread for each row coalesces its loads.
      if (detail::rows_are_interleaved(rows))
        return PortableKernels::row_sums<O, T, C>(exec, rows, out);
      cuda::sum_rows_serially<T>(exec, rows, out);
    } else if constexpr (detail::IsMatrix<Rows>) {
      if constexpr (C != detail::Contiguous::rows) {
        if (detail::rows_are_interleaved(rows)) return sum_interleaved_rows<T>(exec, rows, out);
      }
      sum_matrix_rows<T>(exec, rows, out);
    } else {
      if constexpr (detail::HasSlabs<Rows> && O == Order::reproducible) {
        if (detail::has_interleaved_slabs(rows))
          return detail::sum_slabs<T, BlockTeams>(exec, rows, out);
      } else if constexpr (O == Order::fast) {
        if (rows.length <= few_terms) return sum_few_terms<T>(exec, rows, out);
        if (try_reducing_in_columns<T>(exec, rows, out)) return;
      }
      sum_long_rows<T>(exec, rows, out);
    }
  }

  template <class Candidate, class Term, class Out>
  static void find_best(const Kokkos::Cuda& exec, const detail::OneRow<Term>& row, const Out& out) {
    if constexpr (sizeof(Candidate) <= 16) {
      if (try_reducing_in_columns<Candidate>(exec, row, out)) return;
    }
    row_sums<Order::fast, Candidate, detail::Contiguous::rows>(
        exec, detail::candidates<Candidate>(row), out);
  }

  template <class Selection>
  static void select(const Kokkos::Cuda& exec, const Selection& selection) {
    if constexpr (SelectionShape<Selection>::fits_shared_memory) {
      cuda::select(exec, selection);
    } else {
      PortableKernels::select(exec, selection);
    }
  }

  template <class Problem, class Out>
  static void histogram(const Kokkos::Cuda& exec, const Problem& problem, const Out& out) {
    detail::count_in_teams<BlockTeams>(exec, problem, out);
  }

  template <Order O, class T, class Team, class Term>
  KOKKOS_INLINE_FUNCTION static T team_sum([[maybe_unused]] const Team& team,
                                           [[maybe_unused]] const Term& term,
                                           [[maybe_unused]] Index begin,
                                           [[maybe_unused]] Index end) {
#ifdef __CUDA_ARCH__
    if (end <= begin) return detail::zero<T>();
    if constexpr (sizeof(T) > 256 || (O == Order::fast && !std::is_arithmetic_v<T>)) {
      return PortableKernels::team_sum<O, T>(team, term, begin, end);
    } else if constexpr (O == Order::fast) {
      return team_fast_sum<T>(term, begin, end);
    } else if constexpr (O == Order::serial) {
      return team_serial_sum<T>(term, begin, end);
    } else {
      return team_reproducible_sum<T>(term, begin, end);
    }
#else
    Kokkos::abort("assay: a CUDA team's sum was called on the host");
    return detail::zero<T>();
#endif
  }

  template <Order O, class Team, class Problem>
  KOKKOS_INLINE_FUNCTION static void team_scan(const Team& team, const Problem& problem) {
#ifdef __CUDA_ARCH__
    using T = typename Problem::Value;
    if constexpr (O == Order::fast || detail::ignores_grouping<T>) {
      if (block_threads() >= warp_threads) {
        if (rank_in_block() < warp_threads) scan_in_a_warp(problem);
        return;
      }
    }
#endif
    PortableKernels::team_scan<O>(team, problem);
  }
};

}  // namespace assay::backend::cuda
