#pragma once

// Chooses the kernel that scans a matrix's rows. All of them have the grouping of ScanShape.

#include <assay/backend/cuda/row_groups.hpp>
#include <assay/backend/cuda/row_threads.hpp>
#include <assay/backend/cuda/whole_rows.hpp>

namespace assay::backend::cuda {

template <class Scans>
void scan_interleaved_rows(const Kokkos::Cuda& exec, const Scans& scans) {
  using T = typename Scans::Problem::Value;
  using Shape = detail::ScanShape<T>;
  if constexpr (threads_can_hold_a_run<T>) {
    // Each of these threads has a run of loads in flight, so a few of them fill the device.
    // Smaller values make longer runs, whose operations take more threads to hide.
    const Index enough_rows = exec.concurrency() / (sizeof(T) < 8 ? 14 : 24);
    if (scans.length > Shape::run && scans.rows >= enough_rows)
      return scan_rows_by_threads(exec, scans);
  }
  if (scans.length <= Shape::group) return scan_whole_rows(exec, scans, true);
  if constexpr (sizeof(T) == 4) {
    // Unless the rows fill whole sectors of memory, blocks share those, and wider ones share fewer.
    constexpr int wide = 2 * interleaved_patches, sector = 32 / sizeof(T);
    if (scans.rows > 2 * wide && scans.rows % sector != 0 &&
        sizeof(StagedPatches<T, wide>) <= most_shared_bytes(exec))
      return scan_rows_in_groups<wide>(exec, scans);
  }
  if (sizeof(StagedPatches<T, interleaved_patches>) <= most_shared_bytes(exec))
    return scan_rows_in_groups<interleaved_patches>(exec, scans);
  scan_rows_in_groups<usual_patches>(exec, scans);
}

template <class Scans>
void scan_rows(const Kokkos::Cuda& exec, const Scans& scans) {
  if constexpr (!std::is_pointer_v<decltype(scans.in.first)>) {
    if (scans.in.row_stride == 1) return scan_interleaved_rows(exec, scans);
  }
  if (scans.length <= Scans::Problem::Shape::tile) return scan_whole_rows(exec, scans, false);
  scan_rows_in_groups<usual_patches>(exec, scans);
}

}  // namespace assay::backend::cuda
