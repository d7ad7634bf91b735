#pragma once

// Scans of a matrix's rows in any grouping, with a warp, or a part of one, for each row.

#include <assay/backend/cuda/device.hpp>
#include <assay/backend/cuda/launch.hpp>
#include <assay/detail/scan_problem.hpp>

namespace assay::backend::cuda {

inline constexpr int row_scan_threads = 256;

/// One round of loads covers a column of up to 192 levels.
inline constexpr int row_scan_loads = 6;

/// Longer rows are scanned faster in groups.
inline constexpr Index longest_row_for_a_warp = 1024;

/// `members` neighbouring threads, a power of two, scan a problem together. The whole warp must
/// call it, with problems of one size.
template <int Loads, class Problem, class T = typename Problem::Value>
__device__ __forceinline__ void scan_together(const Problem& problem, int members, bool writes) {
  const int lane = rank_in_block() % warp_threads;
  const int member = lane & (members - 1);
  detail::Carry<T> earlier;
  for (Index first = 0; first < problem.size; first += Loads * members) {
    const auto count = static_cast<int>(detail::lesser(problem.size - first, Loads * members));
    // Places past the end get the last element, so that the operator sees only the caller's values.
    Uninitialized<T, Loads> values;
#pragma unroll
    for (int i = 0; i < Loads; ++i) {
      values[i] = problem.read(first + ::min(i * members + member, count - 1));
    }
    __syncwarp();  // The scan may be in place.
#pragma unroll
    for (int i = 0; i < Loads; ++i) {
      if (i * members >= count) break;
      T value = values[i];
#pragma unroll
      for (int distance = 1; distance < warp_threads; distance *= 2) {
        if (distance >= members) break;
        const T lower = from_lane(value, lane - distance);
        if (member >= distance) value = problem.join(lower, value);
      }
      value = problem.join(earlier, value);
      if (const int k = i * members + member; writes && k < count) problem.out[first + k] = value;
      earlier = detail::Carry<T>(from_lane(value, lane | (members - 1)));
    }
  }
}

template <class Scans>
__global__ void __launch_bounds__(row_scan_threads)
    row_scans_kernel(const Scans scans, const int member_bits) {
  const Index thread = Index{blockIdx.x} * row_scan_threads + threadIdx.x;
  if (thread / warp_threads * warp_threads >> member_bits >= scans.rows) return;
  const Index row = thread >> member_bits;
  scan_together<row_scan_loads>(scans[detail::lesser(row, scans.rows - 1)], 1 << member_bits,
                                row < scans.rows);
}

template <class Scans>
void scan_rows_by_warps(const Kokkos::Cuda& exec, const Scans& scans) {
  // Fewer threads for a row need fewer shuffles, but those below four write parts of sectors.
  const int least_bits = std::min(2, member_bits_for(scans.length, 2));
  const int bits = std::clamp(member_bits_for(scans.length, row_scan_loads), least_bits, 5);
  launch("assay::row_scans", exec, row_scans_kernel<Scans>,
         detail::ceil_div(scans.rows << bits, row_scan_threads), row_scan_threads, scans, bits);
}

}  // namespace assay::backend::cuda
