#pragma once

// Comparing and blending a pack's lanes in a CPU's vector registers. Left to itself, g++ compares
// floating-point lanes one by one, and branches on each.

#include <cstdint>
#include <cstring>
#include <type_traits>

#if defined(__GNUC__) && !defined(__CUDACC__) && !defined(__HIPCC__) && \
    !defined(SYCL_LANGUAGE_VERSION)
#define ASSAY_PACK_VECTORS 1
#else
#define ASSAY_PACK_VECTORS 0
#endif

namespace assay::detail {

/// The widest vector, in bytes, that N lanes of T fill a whole number of; 0 if there is none.
template <class T, int N>
constexpr int pack_vector_bytes() {
  if (ASSAY_PACK_VECTORS == 0 || (!std::is_same_v<T, float> && !std::is_same_v<T, double>))
    return 0;
#ifdef __AVX2__
  if (N * sizeof(T) % 32 == 0) return 32;
#endif
  return N * sizeof(T) % 16 == 0 ? 16 : 0;
}

template <class T, int N>
inline constexpr bool fills_vectors = pack_vector_bytes<T, N>() > 0;

/// Sets mask[lane] to what `compare` says of a[lane] and b[lane].
template <int N, class T, class Compare>
[[gnu::always_inline]] inline void compare_in_vectors([[maybe_unused]] const T* a,
                                                      [[maybe_unused]] const T* b,
                                                      [[maybe_unused]] bool* mask,
                                                      [[maybe_unused]] const Compare& compare) {
#if ASSAY_PACK_VECTORS
  constexpr int bytes = pack_vector_bytes<T, N>();
  constexpr int width = bytes / sizeof(T);
  using Vector [[gnu::vector_size(bytes)]] = T;
#pragma GCC unroll 16
  for (int first = 0; first < N; first += width) {
    Vector left;
    Vector right;
    std::memcpy(&left, a + first, bytes);
    std::memcpy(&right, b + first, bytes);
    const auto holds = compare(left, right);
    for (int lane = 0; lane < width; ++lane) mask[first + lane] = (holds[lane] & 1) != 0;
  }
#endif
}

/// Sets into[lane] to from[lane] where the mask holds.
template <int N, class T>
[[gnu::always_inline]] inline void blend_in_vectors([[maybe_unused]] const bool* mask,
                                                    [[maybe_unused]] const T* from,
                                                    [[maybe_unused]] T* into) {
#if ASSAY_PACK_VECTORS
  constexpr int bytes = pack_vector_bytes<T, N>();
  constexpr int width = bytes / sizeof(T);
  using Word = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
  using Words [[gnu::vector_size(bytes)]] = Word;
#pragma GCC unroll 16
  for (int first = 0; first < N; first += width) {
    Words chosen{};
    Words yes;
    Words no;
    for (int lane = 0; lane < width; ++lane) chosen[lane] = -static_cast<Word>(mask[first + lane]);
    std::memcpy(&yes, from + first, bytes);
    std::memcpy(&no, into + first, bytes);
    no = (yes & chosen) | (no & ~chosen);
    std::memcpy(into + first, &no, bytes);
  }
#endif
}

}  // namespace assay::detail

#undef ASSAY_PACK_VECTORS
