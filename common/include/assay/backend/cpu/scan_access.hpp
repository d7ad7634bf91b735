#pragma once

// How a scan that is larger than the caches writes its results and fetches its next input.

#include <assay/backend/cpu/memory.hpp>

#include <Kokkos_Core.hpp>

namespace assay::backend::cpu {

/// A run is a little over two cache lines: a third line for each makes sure that the whole of the
/// next stretch is fetched.
struct StreamingAccess {
  static constexpr bool streams = true;

  Prefetcher next;

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void write([[maybe_unused]] T& to,
                                         [[maybe_unused]] const T& value) const {
    KOKKOS_IF_ON_HOST((stream(to, value);))
  }
  KOKKOS_FORCEINLINE_FUNCTION void on_total_run() { KOKKOS_IF_ON_HOST((next.fetch_line();)) }
  KOKKOS_FORCEINLINE_FUNCTION void on_scan_run() {
    KOKKOS_IF_ON_HOST((next.fetch_line(); next.fetch_line();))
  }
};

/// For results that should stay in cache, overwrite cached input, or leave gaps in their lines.
struct CachingAccess : StreamingAccess {
  static constexpr bool streams = false;

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void write(T& to, const T& value) const {
    to = value;
  }
};

}  // namespace assay::backend::cpu
