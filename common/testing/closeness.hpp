#pragma once

// Whether one element is right. Kernels run this under the user's compiler flags. Fast-math flags
// may make a NaN equal to everything and a subnormal number equal to zero, so such questions are
// put to the bits.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "assay/testing/tolerance.hpp"

namespace assay::suite {

template <class T>
concept WholeNumber = (std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) <= 8;

/// A float or a double, whose bits are known.
template <class T>
concept BinaryReal = std::is_same_v<T, float> || std::is_same_v<T, double>;

/// Also a long double, and a class such as Kokkos's half_t.
template <class T>
concept RealNumber =
    std::is_floating_point_v<T> || (std::is_class_v<T> && std::is_constructible_v<T, double> &&
                                    std::is_constructible_v<double, T>);

template <BinaryReal T>
struct BitsOf {
  using Type = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  static constexpr Type infinity = sizeof(T) == 4 ? 0x7f80'0000U : 0x7ff0'0000'0000'0000U;
  static constexpr Type quiet_nan = infinity | infinity >> 1;
  /// A signalling NaN, which no arithmetic gives.
  static constexpr Type unwritten = infinity | 0x2a55a1U;

  KOKKOS_FUNCTION static Type all(const T& value) { return Kokkos::bit_cast<Type>(value); }
  KOKKOS_FUNCTION static Type magnitude(const T& value) { return all(value) << 1 >> 1; }
};

/// No real is passed or returned by value, which the compiler could then take for finite.
template <BinaryReal T>
KOKKOS_INLINE_FUNCTION void set_bits(T& real, typename BitsOf<T>::Type bits) {
  memcpy(&real, &bits, sizeof(T));
}

template <class T>
KOKKOS_INLINE_FUNCTION bool has_bits_of_finite(const T& value) {
  if constexpr (BinaryReal<T>) {
    return BitsOf<T>::magnitude(value) < BitsOf<T>::infinity;
  } else {
    return has_bits_of_finite(static_cast<double>(value));
  }
}

template <class T>
KOKKOS_INLINE_FUNCTION bool has_bits_of_nan(const T& value) {
  if constexpr (BinaryReal<T>) {
    return BitsOf<T>::magnitude(value) > BitsOf<T>::infinity;
  } else {
    return has_bits_of_nan(static_cast<double>(value));
  }
}

/// Whether `value` is still the copy of `original` that it was, even if that is a NaN.
template <class T>
KOKKOS_INLINE_FUNCTION bool is_unchanged(const T& value, const T& original) {
  if constexpr (BinaryReal<T>) {
    return BitsOf<T>::all(value) == BitsOf<T>::all(original);
  } else if constexpr (WholeNumber<T>) {
    return value == original;
  } else {
    return has_bits_of_nan(value) ? has_bits_of_nan(original) : value == original;
  }
}

/// Any integer of 64 bits or any double, without rounding: `whole` with its sign, plus `rest`.
struct SplitNumber {
  bool is_negative = false;
  std::uint64_t whole = 0;
  double rest = 0;
};

template <class T>
KOKKOS_INLINE_FUNCTION SplitNumber split(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return split(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (WholeNumber<T> && std::is_signed_v<T>) {
    const auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
    return {value < 0, value < 0 ? ~bits + 1 : bits, 0};
  } else if constexpr (WholeNumber<T>) {
    return {false, static_cast<std::uint64_t>(value), 0};
  } else {
    if (has_bits_of_nan(value)) {
      // Converting a signalling NaN would stop a program that traps invalid operations.
      SplitNumber quiet;
      set_bits(quiet.rest, BitsOf<double>::quiet_nan);
      return quiet;
    }
    const auto real = static_cast<double>(value);
    if (!has_bits_of_finite(real) || Kokkos::abs(real) >= 0x1p64) return {false, 0, real};
    const T whole = static_cast<T>(Kokkos::trunc(real));
    return {real < 0, static_cast<std::uint64_t>(Kokkos::abs(real)),
            static_cast<double>(value - whole)};
  }
}

/// How far the integer `a` is from the finite `b`. It is rounded, but 0 only if they are equal.
KOKKOS_INLINE_FUNCTION double distance_between(const SplitNumber& a, const SplitNumber& b) {
  // The highest integers round to 2^64 as doubles, but are not equal to it.
  if (b.rest == 0x1p64 && !a.is_negative) {
    return static_cast<double>(~a.whole) + 1;
  }
  double apart = static_cast<double>(a.whole) + static_cast<double>(b.whole);
  if (a.is_negative == b.is_negative) {
    apart = a.whole >= b.whole ? static_cast<double>(a.whole - b.whole)
                               : -static_cast<double>(b.whole - a.whole);
  }
  return Kokkos::abs((a.is_negative ? -apart : apart) - b.rest);
}

template <class T, class U>
concept BothIntegers =
    std::is_integral_v<T> && WholeNumber<T> && std::is_integral_v<U> && WholeNumber<U>;

/// A quick test that nearly all right values pass. Where it fails, is_close decides.
template <class T, class Expected>
KOKKOS_FORCEINLINE_FUNCTION bool is_identical([[maybe_unused]] const T& value,
                                              [[maybe_unused]] const Expected& expected) {
  if constexpr (BothIntegers<T, Expected>) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t is a number, and keeps its sign.
    const auto bits = static_cast<std::uint64_t>(value);
    return bits == static_cast<std::uint64_t>(expected) &&
           (std::is_signed_v<T> == std::is_signed_v<Expected> || bits >> 63 == 0);
  } else if constexpr (BinaryReal<T>) {
    return is_unchanged(value, static_cast<T>(expected)) && has_bits_of_finite(value);
  } else {
    return false;
  }
}

/// Whether `value` is within `tolerance` of `expected`, which is not rounded or cut to its type.
template <WholeNumber T, class Expected>
KOKKOS_INLINE_FUNCTION bool is_close(const T& value, const Expected& expected,
                                     const Tolerance& tolerance) {
  const SplitNumber wanted = split(expected);
  if (!has_bits_of_finite(wanted.rest)) return false;
  const double size = static_cast<double>(wanted.whole) + Kokkos::abs(wanted.rest);
  return distance_between(split(value), wanted) <= tolerance.amount + tolerance.share * size;
}

/// A real is held against the value of its own type that is nearest to `expected`. NaN is close to
/// nothing, and an infinity only to itself.
template <RealNumber T, class Expected>
KOKKOS_INLINE_FUNCTION bool is_close(const T& value, const Expected& expected,
                                     const Tolerance& tolerance) {
  const auto wanted = static_cast<T>(expected);
  if (!has_bits_of_finite(value)) {
    return !has_bits_of_nan(value) && is_unchanged(value, wanted) && !has_bits_of_finite(expected);
  }
  if (is_unchanged(value, wanted)) return true;
  if (!has_bits_of_finite(wanted)) return false;
  const double allowed =
      tolerance.amount + tolerance.share * Kokkos::abs(static_cast<double>(wanted));
  if constexpr (BinaryReal<T>) {  // Zeros of either sign are equal.
    if (allowed == 0) return (BitsOf<T>::magnitude(value) | BitsOf<T>::magnitude(wanted)) == 0;
  }
  using Wide = std::conditional_t<(sizeof(T) > sizeof(double)), T, double>;
  const auto gap = static_cast<double>(static_cast<Wide>(value) - static_cast<Wide>(wanted));
  return has_bits_of_finite(gap) && Kokkos::abs(gap) <= allowed;
}

}  // namespace assay::suite
