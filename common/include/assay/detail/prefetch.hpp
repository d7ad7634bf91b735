#pragma once

// Asking a CPU for memory before it is read. For host code only.

#include <cstdint>

// Clang's passes for a GPU define the host's macros too, but lack its builtins.
#if defined(__x86_64__) && !defined(__HIP_DEVICE_COMPILE__) && !defined(__SYCL_DEVICE_ONLY__) && \
    !(defined(__clang__) && defined(__CUDA_ARCH__))
#define ASSAY_KNOWS_X86_MODELS
#endif

namespace assay::detail {

/// Intel's hardware prefetcher follows one stream in each 4 KiB page, and one stream leaves a third
/// of a core's memory bandwidth unused. There the library fetches from several pages in
/// turn, into the L2 cache, which leaves its loops free to work through the data in order. AMD's
/// cores reach their limit with one stream, and lose a third with several.
#ifdef ASSAY_KNOWS_X86_MODELS
inline const bool prefers_many_streams = (__builtin_cpu_init(), __builtin_cpu_is("intel") != 0);
#else
inline const bool prefers_many_streams = false;
#endif

/// A `Locality` of 2 is the L2 cache, and 3 the L1 cache.
template <int Locality = 2>
[[gnu::always_inline]] inline void prefetch(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any array, which never faults.
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, Locality);
}

/// Fetches ahead of a reader who calls it at least once in every `Pages` cache lines.
template <int Pages>
[[gnu::always_inline]] inline void read_ahead(const void* position) {
  if (!prefers_many_streams) return;
  constexpr std::uintptr_t page_bytes = 4096;
  constexpr std::uintptr_t chunk_bytes = Pages * page_bytes;
  const auto at = reinterpret_cast<std::uintptr_t>(position);
  const std::uintptr_t in_next_chunk =
      at - at % chunk_bytes + chunk_bytes + at % chunk_bytes / Pages;
  for (int page = 0; page < Pages; ++page) prefetch(in_next_chunk + page * page_bytes);
}

/// Fetches into the L1 cache, ahead of a reader who takes the next `Bytes` element by element.
template <int Bytes>
[[gnu::always_inline]] inline void read_along(const void* position) {
  constexpr std::uintptr_t distance = 1024;
  for (int line = 0; line < Bytes; line += 64)
    prefetch<3>(reinterpret_cast<std::uintptr_t>(position) + distance + line);
}

}  // namespace assay::detail
