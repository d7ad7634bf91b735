#pragma once

// Where the portable code meets a vendor's own kernels.

#include <assay/backend/spaces.hpp>
#include <assay/order.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/backend/cuda/scan.hpp>
#include <assay/backend/cuda/serial_sum.hpp>
#include <assay/backend/cuda/sum.hpp>
#include <assay/backend/cuda/team_sum.hpp>
#endif

#include <assay/detail/index.hpp>

namespace assay::backend {

/// The `tuned_` functions below may be called where these hold. A larger value would not fit in the
/// 48 KiB of shared memory that a block may have.
template <class Exec, class T>
inline constexpr bool has_tuned_scan = is_cuda<Exec> && sizeof(T) <= 128;

template <class Exec, class T>
inline constexpr bool has_tuned_row_sums = is_cuda<Exec> && sizeof(T) <= 16;

template <class Exec, class T>
inline constexpr bool has_tuned_team_sum = is_cuda<Exec> && sizeof(T) <= 256;

template <class Exec, class Problem>
void tuned_scan([[maybe_unused]] const Exec& exec, [[maybe_unused]] const Problem& problem) {
#ifdef KOKKOS_ENABLE_CUDA
  cuda::scan(exec, problem);
#endif
}

template <Order O, class T, class Exec, class Rows, class Out>
void tuned_row_sums([[maybe_unused]] const Exec& exec, [[maybe_unused]] const Rows& rows,
                    [[maybe_unused]] const Out& out) {
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (O == Order::serial) {
    cuda::sum_rows_serially<T>(exec, rows, out);
  } else {
    cuda::sum_rows<T>(exec, rows, out);
  }
#endif
}

template <Order O, class T, class Term>
KOKKOS_INLINE_FUNCTION T tuned_team_sum([[maybe_unused]] const Term& term,
                                        [[maybe_unused]] detail::Index begin,
                                        [[maybe_unused]] detail::Index end) {
#ifdef __CUDA_ARCH__
  if constexpr (O == Order::serial) {
    return cuda::team_serial_sum<T>(term, begin, end);
  } else {
    return cuda::team_reproducible_sum<T>(term, begin, end);
  }
#else
  return T();  // The host pass of a device function, which nothing calls.
#endif
}

}  // namespace assay::backend
