#pragma once

#include <assay/backend/cpu/scan.hpp>
#include <assay/detail/portable_kernels.hpp>

namespace assay::backend::cpu {

/// For host threads whose launches return when they are done. The portable sums were tuned on them.
struct Kernels : detail::PortableKernels {
  template <class Exec, class Problem>
  static void scan(const Exec& exec, const Problem& problem) {
    cpu::scan(exec, problem);
  }
};

}  // namespace assay::backend::cpu
