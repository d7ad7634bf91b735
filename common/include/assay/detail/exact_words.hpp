#pragma once

// A sum of doubles as one long fixed-point number, in units of the smallest double. Each digit
// stands for 32 bits but lies in a word of 64, so that many additions need no carry. Two such
// numbers are added word by word.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <type_traits>

namespace assay::detail {

using ExactWord = std::int64_t;

/// The places in such a number.
struct ExactWords {
  /// The 2,098 bits of all doubles, and 64 more for their count. The last digit has the sign.
  static constexpr int digits = 68;
  /// How many terms were of these kinds.
  static constexpr int not_a_number = digits;
  static constexpr int plus_infinity = digits + 1;
  static constexpr int minus_infinity = digits + 2;
  /// No digit's magnitude is above this many times 2^32.
  static constexpr int load = digits + 3;
  static constexpr int count = digits + 4;
};

inline constexpr ExactWord digit_mask = 0xFFFFFFFF;

/// The same number as a double, even where subnormal floats are flushed to zero.
KOKKOS_FORCEINLINE_FUNCTION double widened(float value) {
  const auto bits = Kokkos::bit_cast<std::uint32_t>(value);
  if ((bits & 0x7F800000) != 0) return value;
  return static_cast<int>(bits & 0x007FFFFF) * (bits >> 31 == 0 ? 0x1p-149 : -0x1p-149);
}

/// Calls `add(place, amount)` for the words that make up `term`, all but the load.
template <class Add>
KOKKOS_FORCEINLINE_FUNCTION void split_into_words(double term, const Add& add) {
  const auto bits = Kokkos::bit_cast<std::uint64_t>(term);
  const auto exponent = static_cast<int>(bits >> 52 & 0x7FF);
  const std::uint64_t fraction = bits & ((std::uint64_t{1} << 52) - 1);
  const ExactWord sign = bits >> 63 == 0 ? 1 : -1;
  if (exponent == 0x7FF) {
    return add(fraction != 0 ? int{ExactWords::not_a_number}
               : sign > 0    ? int{ExactWords::plus_infinity}
                             : int{ExactWords::minus_infinity},
               1);
  }
  const std::uint64_t mantissa = exponent == 0 ? fraction : fraction | std::uint64_t{1} << 52;
  const int lowest_bit = exponent == 0 ? 0 : exponent - 1;
  const std::uint64_t upper = mantissa >> (32 - lowest_bit % 32);
  add(lowest_bit / 32, sign * static_cast<ExactWord>(mantissa << lowest_bit % 32 & digit_mask));
  add(lowest_bit / 32 + 1, sign * static_cast<ExactWord>(upper & digit_mask));
  add(lowest_bit / 32 + 2, sign * static_cast<ExactWord>(upper >> 32));
}

/// Carries from each digit below `last` into the next, which leaves them from 0 to below 2^32.
KOKKOS_INLINE_FUNCTION void carry_up_to(ExactWord* words, int first, int last) {
  for (int place = first; place < last; ++place) {
    words[place + 1] += words[place] >> 32;
    words[place] &= digit_mask;
  }
}

/// Brings the number to its one form that has a load of 1.
KOKKOS_INLINE_FUNCTION void normalize(ExactWord* words) {
  carry_up_to(words, 0, ExactWords::digits - 1);
  for (int kind = ExactWords::digits; kind < ExactWords::load; ++kind)
    words[kind] = words[kind] != 0;
  words[ExactWords::load] = 1;
}

/// The bits of the T that is nearest to a positive number. Only its `digits` from `first` to `last`
/// may be read; they are carried, and the last is not 0.
template <class T>
KOKKOS_INLINE_FUNCTION std::uint64_t nearest_bits(const ExactWord* digits, int first, int last) {
  constexpr int precision = std::is_same_v<T, float> ? 24 : 53;
  constexpr int lowest_bit = std::is_same_v<T, float> ? 1074 - 149 : 0;
  const auto digit = [&](int place) {
    return place < first || place > last ? 0 : static_cast<std::uint64_t>(digits[place]);
  };
  const auto bits_from = [&](int bit) {
    const std::uint64_t upper = digit(bit / 32 + 2) << 32 | digit(bit / 32 + 1);
    return upper << (32 - bit % 32) | digit(bit / 32) >> bit % 32;
  };
  const int width = 32 * last + static_cast<int>(Kokkos::bit_width(digit(last)));
  const int last_kept = width - precision > lowest_bit ? width - precision : lowest_bit;
  std::uint64_t mantissa = bits_from(last_kept);
  if (const int half_bit = last_kept - 1; half_bit >= 0 && (bits_from(half_bit) & 1) != 0) {
    bool is_above_half = (digit(half_bit / 32) & ((std::uint64_t{1} << half_bit % 32) - 1)) != 0;
    for (int place = first; place < half_bit / 32; ++place) is_above_half |= digit(place) != 0;
    if (is_above_half || mantissa % 2 == 1) ++mantissa;
  }
  // The mantissa's leading bit, and a carry out of it, add themselves to the exponent.
  return (static_cast<std::uint64_t>(last_kept - lowest_bit) << (precision - 1)) + mantissa;
}

/// The number rounded to nearest, with ties to even. Zero is +0. It is put together from bits,
/// which no compiler flag and no floating-point environment changes.
template <class T>
KOKKOS_INLINE_FUNCTION T rounded_value(const ExactWord* words) {
  constexpr bool is_float = std::is_same_v<T, float>;
  using Bits = std::conditional_t<is_float, std::uint32_t, std::uint64_t>;
  constexpr std::uint64_t infinity = is_float ? 0x7F800000 : 0x7FF0000000000000;
  const auto from_bits = [](bool has_sign, std::uint64_t magnitude) {
    return Kokkos::bit_cast<T>(
        static_cast<Bits>(Bits{has_sign} << (8 * sizeof(T) - 1) | magnitude));
  };
  const bool rises = words[ExactWords::plus_infinity] != 0;
  const bool falls = words[ExactWords::minus_infinity] != 0;
  if (words[ExactWords::not_a_number] != 0 || (rises && falls))
    return from_bits(false, infinity | infinity >> 1);
  if (rises || falls) return from_bits(falls, infinity);

  int first = 0;
  int last = ExactWords::digits - 1;
  while (last > 0 && words[last] == 0) --last;
  while (first < last && words[first] == 0) ++first;
  ExactWord digits[ExactWords::digits + 1];
  for (int place = first; place <= last; ++place) digits[place] = words[place];
  digits[++last] = 0;
  carry_up_to(digits, first, last);
  const bool is_negative = digits[last] < 0;
  if (is_negative) {
    for (int place = first; place <= last; ++place) digits[place] = -digits[place];
    carry_up_to(digits, first, last);
  }
  while (last >= first && digits[last] == 0) --last;
  if (last < first) return 0;

  const std::uint64_t bits = nearest_bits<T>(digits, first, last);
  return from_bits(is_negative, bits < infinity ? bits : std::uint64_t{infinity});
}

}  // namespace assay::detail
