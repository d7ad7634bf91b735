#pragma once

// Exact sums of short rows whose terms are neighbours in memory, with a few threads for each.

#include <assay/backend/cuda/sum.hpp>
#include <assay/detail/exact_rows.hpp>

namespace assay::backend::cuda {

template <class T, class Rows, class Out>
__global__ void __launch_bounds__(sum_threads, 4)
    exact_rows_kernel(const detail::ExactSumOfARow<T, Rows, Out> job, const int member_bits) {
  const Index row = (Index{blockIdx.x} * sum_threads + threadIdx.x) >> member_bits;
  const int members = 1 << member_bits;
  const int member = threadIdx.x & (members - 1);
  const bool exists = row < job.rows.count;
  detail::Expansion sum = detail::expansion_of<T>(
      job.rows[exists ? row : 0], member, exists ? static_cast<int>(job.rows.length) : 0, members);
  for (int half = members / 2; half > 0; half /= 2)
    sum.add(from_lane(sum, (threadIdx.x ^ half) % warp_threads));
  if (exists && member == 0) job.settle(row, sum);
}

template <class T, class Rows, class Out>
void sum_short_rows_exactly(const Kokkos::Cuda& exec, const Rows& rows, const Out& out) {
  // To merge two threads' sums costs two terms, but fewer than four read only parts of sectors.
  const int least_bits = std::min(2, member_bits_for(rows.length, 8));
  const int bits = std::clamp(member_bits_for(rows.length, 32), least_bits, 5);
  launch("assay::sum::exact", exec, exact_rows_kernel<T, Rows, Out>,
         detail::ceil_div(rows.count << bits, sum_threads), sum_threads,
         detail::ExactSumOfARow<T, Rows, Out>{rows, out}, bits);
}

}  // namespace assay::backend::cuda
