#pragma once

// Getting the most out of a CPU core's path to memory. Only instructions that every x86-64 has are
// used, so a binary runs anywhere; other processors get ordinary stores.

#include <assay/detail/prefetch.hpp>

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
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

/// Fetches a given range, a line at a time.
class Prefetcher {
 public:
  Prefetcher() = default;
  Prefetcher(const void* first, std::size_t bytes)
      : first_(reinterpret_cast<std::uintptr_t>(first)),
        stream_bytes_(detail::prefers_many_streams ? bytes / streams : line_bytes),
        step_bytes_(detail::prefers_many_streams ? line_bytes : streams * line_bytes),
        lines_(bytes / line_bytes) {}

  [[gnu::always_inline]] void fetch_line() {
    if (done_ == lines_) return;
    detail::prefetch(first_ + done_ % streams * stream_bytes_ + done_ / streams * step_bytes_);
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

}  // namespace assay::backend::cpu
