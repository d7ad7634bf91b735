#pragma once

#include <assay/backend/cpu/best.hpp>
#include <assay/backend/cpu/exact_sum.hpp>
#include <assay/backend/cpu/row_scans.hpp>
#include <assay/backend/cpu/row_sums.hpp>
#include <assay/backend/cpu/scan.hpp>
#include <assay/backend/cpu/selection.hpp>
#include <assay/backend/cpu/slab_sum.hpp>
#include <assay/detail/portable_kernels.hpp>

namespace assay::backend::cpu {

/// For host threads whose launches return when they are done. The portable sums of contiguous rows
/// were tuned on them.
struct Kernels : detail::PortableKernels {
  template <Order O, class Exec, class Problem>
  static void scan(const Exec& exec, const Problem& problem) {
    cpu::scan(exec, problem, O);
  }

  template <Order O, class Exec, class Scans>
  static void row_scans(const Exec& exec, const Scans& scans) {
    if constexpr (!std::is_pointer_v<decltype(scans.in.first)> &&
                  !std::is_pointer_v<decltype(scans.out.first)>) {
      if (scans.in.row_stride == 1 && scans.out.row_stride == 1)
        return scan_rows_in_bands<O>(exec, scans);
    }
    scan_rows_in_pairs<O>(exec, scans);
  }

  template <Order O, class T, detail::Contiguous C, class Exec, class Rows, class Out>
  static void row_sums(const Exec& exec, const Rows& rows, const Out& out) {
    if constexpr (O == Order::exact) {
      cpu::sum_rows_exactly<T>(exec, rows, out);
    } else if constexpr (detail::IsMatrix<Rows> && std::is_arithmetic_v<T>) {
      sum_matrix_rows<O, T, C>(exec, rows, out);
    } else {
      // A band reads some terms twice, which a user's function must not be asked for.
      if constexpr (detail::HasSlabs<Rows> && !detail::is_function<detail::TermOf<Rows>> &&
                    O == Order::reproducible && std::is_arithmetic_v<T>) {
        if (rows.term.interleaved_slabs(1).length() >= detail::sum_block)
          return sum_slabs<T>(exec, rows, out);
      }
      PortableKernels::row_sums<O, T, C>(exec, rows, out);
    }
  }

  template <class Candidate, class Exec, class Term, class Out>
  static void find_best(const Exec& exec, const detail::OneRow<Term>& row, const Out& out) {
    cpu::find_best<Candidate>(exec, row, out);
  }

  template <class Exec, class Selection>
  static void select(const Exec& exec, const Selection& selection) {
    cpu::select(exec, selection);
  }
};

}  // namespace assay::backend::cpu
