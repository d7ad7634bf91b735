#pragma once

#include <assay/backend/cpu/exact_sum.hpp>
#include <assay/backend/cpu/row_scans.hpp>
#include <assay/backend/cpu/row_sums.hpp>
#include <assay/backend/cpu/scan.hpp>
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
    if constexpr (O == Order::reproducible) {
      // Up to one run, its grouping is a single chain too.
      if (scans.length > Scans::Problem::Shape::run)
        return PortableKernels::row_scans<O>(exec, scans);
    }
    if constexpr (!std::is_pointer_v<decltype(scans.in.first)> &&
                  !std::is_pointer_v<decltype(scans.out.first)>) {
      if (scans.in.row_stride == 1 && scans.out.row_stride == 1)
        return scan_rows_in_bands(exec, scans);
    }
    scan_rows_in_pairs(exec, scans);
  }

  template <Order O, class T, detail::Contiguous C, class Exec, class Rows, class Out>
  static void row_sums(const Exec& exec, const Rows& rows, const Out& out) {
    if constexpr (O == Order::exact) {
      cpu::sum_rows_exactly<T>(exec, rows, out);
    } else if constexpr (detail::IsMatrix<Rows> && std::is_arithmetic_v<T>) {
      sum_matrix_rows<O, T, C>(exec, rows, out);
    } else {
      if constexpr (detail::HasSlabs<Rows> && O == Order::reproducible && std::is_arithmetic_v<T>) {
        if (rows.term.interleaved_slab_length() >= detail::sum_block)
          return sum_slabs<T>(exec, rows, out);
      }
      PortableKernels::row_sums<O, T, C>(exec, rows, out);
    }
  }
};

}  // namespace assay::backend::cpu
