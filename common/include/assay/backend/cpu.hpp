#pragma once

// Getting the most out of a CPU core's path to memory. Only instructions that every x86-64 has are
// used, so a binary runs anywhere; other processors get ordinary stores.

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <thread>
#include <type_traits>

namespace assay::backend::cpu {

inline constexpr std::size_t line_bytes = 64;

/// The cache that a core has to itself.
inline std::size_t private_cache_bytes() {
  constexpr long typical = 1 << 20;
#ifdef _SC_LEVEL2_CACHE_SIZE
  static const long stated = sysconf(_SC_LEVEL2_CACHE_SIZE);
  if (stated > 0) return stated;
#endif
  return typical;
}

/// Stores a value without reading its cache line first. Call finish_streaming() afterwards.
template <class T>
[[gnu::always_inline]] inline void stream(T& to, const T& value) {
#if defined(__x86_64__)
  if constexpr (sizeof(T) == 4 || sizeof(T) == 8) {
    std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits;
    std::memcpy(&bits, &value, sizeof(T));
    asm("movnti %1, %0" : "=m"(to) : "r"(bits));
    return;
  } else if constexpr (sizeof(T) == 16 && alignof(T) == 16) {
    double bits __attribute__((vector_size(16)));
    std::memcpy(&bits, &value, sizeof(T));
#ifdef __AVX__
    asm("vmovntpd %1, %0" : "=m"(to) : "x"(bits));
#else
    asm("movntpd %1, %0" : "=m"(to) : "x"(bits));
#endif
    return;
  }
#endif
  to = value;
}

/// Orders streaming stores before later stores, such as the one that tells of their end.
inline void finish_streaming() {
#if defined(__x86_64__)
  asm volatile("sfence" ::: "memory");
#endif
}

/// Intel's hardware prefetcher follows one stream in each 4 KiB page, and one stream leaves a third
/// of a core's memory bandwidth unused. There the two helpers below fetch from several pages in
/// turn, into the L2 cache, and leave their callers free to work through the data in order. AMD's
/// cores reach their limit with one stream, and lose a third with several.
#if defined(__x86_64__)
inline const bool prefers_many_streams = (__builtin_cpu_init(), __builtin_cpu_is("intel") != 0);
#else
inline const bool prefers_many_streams = false;
#endif

[[gnu::always_inline]] inline void prefetch(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any array, which never faults.
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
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

/// Fetches a given range, a line at a time.
class Prefetcher {
 public:
  Prefetcher() = default;
  Prefetcher(const void* first, std::size_t bytes)
      : first_(reinterpret_cast<std::uintptr_t>(first)),
        stream_bytes_(prefers_many_streams ? bytes / streams : line_bytes),
        step_bytes_(prefers_many_streams ? line_bytes : streams * line_bytes),
        lines_(bytes / line_bytes) {}

  [[gnu::always_inline]] void fetch_line() {
    if (done_ == lines_) return;
    prefetch(first_ + done_ % streams * stream_bytes_ + done_ / streams * step_bytes_);
    ++done_;
  }

 private:
  static constexpr std::size_t streams = 8;

  std::uintptr_t first_ = 0;
  std::size_t stream_bytes_ = 0;
  std::size_t step_bytes_ = 0;
  std::size_t lines_ = 0;
  std::size_t done_ = 0;
};

/// Waits until `ready()`, giving up the core if that takes long: threads may outnumber cores.
template <class Ready>
void wait_until(const Ready& ready) {
  constexpr int spins_before_yielding = 2000;
  for (int spins = 0; !ready(); spins = std::min(spins + 1, spins_before_yielding)) {
    if (spins == spins_before_yielding) std::this_thread::yield();
  }
}

}  // namespace assay::backend::cpu
