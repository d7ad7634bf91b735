#pragma once

#include <assay/backend/cpu/exact_sum.hpp>
#include <assay/backend/cpu/row_scans.hpp>
#include <assay/backend/cpu/row_sums.hpp>
#include <assay/backend/cpu/scan.hpp>
#include <assay/detail/portable_kernels.hpp>

namespace assay::backend::cpu {

/// For host threads whose launches return when they are done. The portable sums of contiguous rows
/// were tuned on them.
struct Kernels : detail::PortableKernels {
  template <class Exec, class Problem>
  static void scan(const Exec& exec, const Problem& problem) {
    cpu::scan(exec, problem);
  }

  template <Order O, class Exec, class Scans>
  static void row_scans(const Exec& exec, const Scans& scans) {
    constexpr Index run = Scans::Problem::Shape::run;
    if constexpr (!std::is_pointer_v<decltype(scans.in.first)> &&
                  !std::is_pointer_v<decltype(scans.out.first)>) {
      // Up to one run, the reproducible grouping is a single chain too.
      const bool is_one_chain = O != Order::reproducible || scans.length <= run;
      if (is_one_chain && scans.in.row_stride == 1 && scans.out.row_stride == 1)
        return scan_rows_in_bands(exec, scans);
    }
    // The reproducible grouping's additions overlap, and one chain's do not.
    if (O == Order::serial || scans.length <= (O == Order::fast ? 4 * run : run)) {
      PortableKernels::row_scans<Order::serial>(exec, scans);
    } else if constexpr (O != Order::serial) {
      PortableKernels::row_scans<Order::reproducible>(exec, scans);
    }
  }

  template <Order O, class T, detail::Contiguous C, class Exec, class Rows, class Out>
  static void row_sums(const Exec& exec, const Rows& rows, const Out& out) {
    if constexpr (O == Order::exact) {
      cpu::sum_rows_exactly<T>(exec, rows, out);
    } else if constexpr (requires { rows.row_stride; } && std::is_arithmetic_v<T>) {
      sum_matrix_rows<O, T, C>(exec, rows, out);
    } else {
      PortableKernels::row_sums<O, T, C>(exec, rows, out);
    }
  }
};

}  // namespace assay::backend::cpu
