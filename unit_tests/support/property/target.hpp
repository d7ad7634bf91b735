#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace assay::test {

/// A backend of the Kokkos under test, as code that includes no Kokkos can know and use it.
struct Target {
  std::string backend;     ///< As Kokkos names it: "Cuda", "OpenMP".
  int kokkos_version = 0;  ///< As in KOKKOS_VERSION: 40701 is 4.7.01.
  bool is_host = true;
  int host_threads = 1;  ///< What --kokkos-num-threads must be to get this backend again.

  /// Memory that the backend's kernels can use. Each copy waits for all earlier kernels.
  void* (*allocate)(std::size_t bytes) = nullptr;
  void (*release)(void* memory) = nullptr;
  void (*copy_in)(void* memory, const void* host, std::size_t bytes) = nullptr;
  void (*copy_out)(void* host, const void* memory, std::size_t bytes) = nullptr;

  /// Runs the program of the known defect `id` on this backend, and returns whether it was right.
  bool (*run_program)(std::string_view id, bool meets_defect) = nullptr;
};

}  // namespace assay::test
