#pragma once

#include <assay/detail/numbers.hpp>

#include <cstdint>

namespace assay::detail {

/// A signed integer in two's complement, lowest word first. Two words hold any sum of 64-bit
/// integers, and three any sum of their products. Not every GPU has integers of 128 bits.
template <int Words>
struct WideInteger {
  std::uint64_t words[Words];

  WideInteger() = default;

  template <Integer T>
  KOKKOS_FORCEINLINE_FUNCTION explicit WideInteger(T value) {
    words[0] = static_cast<std::uint64_t>(static_cast<SumOf<T>>(value));
    for (int w = 1; w < Words; ++w) words[w] = is_negative(value) ? ~std::uint64_t{0} : 0;
  }

  template <Integer A, Integer B>
  KOKKOS_FORCEINLINE_FUNCTION static WideInteger product(A a, B b) {
    constexpr std::uint64_t half = 0xFFFFFFFF;
    const std::uint64_t x = magnitude(a), y = magnitude(b);
    const std::uint64_t first = (x >> 32) * (y & half) + ((x & half) * (y & half) >> 32);
    const std::uint64_t second = (x & half) * (y >> 32) + (first & half);
    WideInteger result(x * y);
    result.words[1] = (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
    if (is_negative(a) == is_negative(b)) return result;
    for (std::uint64_t& word : result.words) word = ~word;
    return result + WideInteger(1);
  }

  KOKKOS_FORCEINLINE_FUNCTION WideInteger& operator+=(const WideInteger& other) {
    std::uint64_t carry = 0;
    for (int w = 0; w < Words; ++w) {
      const std::uint64_t sum = words[w] + other.words[w];
      const bool wraps = sum < words[w];
      words[w] = sum + carry;
      carry = wraps || words[w] < sum ? 1 : 0;
    }
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION friend WideInteger operator+(WideInteger a, const WideInteger& b) {
    return a += b;
  }

  template <Integer T>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool fits() const {
    const WideInteger converted(static_cast<T>(words[0]));
    bool is_same = true;
    for (int w = 0; w < Words; ++w) is_same = is_same && converted.words[w] == words[w];
    return is_same;
  }

  /// Rounded once. The bits that are shifted out leave a mark in the lowest one, which breaks ties.
  template <class Real>
  [[nodiscard]] KOKKOS_FUNCTION Real nearest() const {
    WideInteger rest = *this;
    Real scale = 1;
    for (; !rest.template fits<std::int64_t>(); scale *= 2) {
      const std::uint64_t mark = rest.words[0] & 1;
      for (int w = 0; w + 1 < Words; ++w)
        rest.words[w] = rest.words[w] >> 1 | rest.words[w + 1] << 63;
      std::uint64_t& top = rest.words[Words - 1];
      top = static_cast<std::uint64_t>(static_cast<std::int64_t>(top) >> 1);
      rest.words[0] |= mark;
    }
    return static_cast<Real>(static_cast<std::int64_t>(rest.words[0])) * scale;
  }

 private:
  template <Integer T>
  KOKKOS_FORCEINLINE_FUNCTION static std::uint64_t magnitude(T value) {
    const std::uint64_t bits = WideInteger(value).words[0];
    return is_negative(value) ? ~bits + 1 : bits;
  }
};

template <class T>
inline constexpr bool is_wide_integer = false;
template <int Words>
inline constexpr bool is_wide_integer<WideInteger<Words>> = true;

}  // namespace assay::detail
