#pragma once

// The mark that an element gets before an operation, and that tells that it was never written.

#include <limits>
#include <type_traits>

#include "assay/testing/closeness.hpp"

namespace assay::suite {

/// The two ends of an integer type.
template <class T>
struct EndsOf {
  using Integer = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                              std::type_identity<T>>::type;
  static constexpr Integer lowest = std::numeric_limits<Integer>::lowest();
  static constexpr Integer highest = std::numeric_limits<Integer>::max();
};

/// Any integer may be the expected one, so the mark depends on that. It is the type's highest
/// value, unless that would pass as right and the lowest is farther off.
template <WholeNumber T, class Expected>
KOKKOS_INLINE_FUNCTION T unwritten_integer(const Expected& expected, const Tolerance& tolerance) {
  const auto lowest = static_cast<T>(EndsOf<T>::lowest);
  const auto highest = static_cast<T>(EndsOf<T>::highest);
  if constexpr (BothIntegers<T, Expected>) {  // The usual case, without a conversion to reals.
    if (tolerance.share == 0 && tolerance.amount == 0) {
      return is_identical(highest, expected) ? lowest : highest;
    }
  }
  if (!is_close(highest, expected, tolerance)) return highest;
  const SplitNumber wanted = split(expected);
  return distance_between(split(lowest), wanted) >= distance_between(split(highest), wanted)
             ? lowest
             : highest;
}

/// Gives a real `element` the mark, which is a NaN whatever is expected.
template <RealNumber T>
KOKKOS_INLINE_FUNCTION void mark_unwritten(T& element) {
  if constexpr (BinaryReal<T>) {
    using Bits = typename BitsOf<T>::Type;
    constexpr Bits mark = BitsOf<T>::unwritten;
    // nvcc makes a memcpy a store for each byte. No kernel both marks and reads an element.
    KOKKOS_IF_ON_DEVICE((reinterpret_cast<Bits&>(element) = mark;))
    KOKKOS_IF_ON_HOST((set_bits(element, mark);))
  } else {
    double real = 0;
    set_bits(real, BitsOf<double>::quiet_nan);
    element = static_cast<T>(real);
  }
}

template <class T, class Expected>
KOKKOS_INLINE_FUNCTION bool is_unwritten(const T& value, [[maybe_unused]] const Expected& expected,
                                         [[maybe_unused]] const Tolerance& tolerance) {
  if constexpr (WholeNumber<T>) {
    return value == unwritten_integer<T>(expected, tolerance);
  } else if constexpr (BinaryReal<T>) {
    return BitsOf<T>::all(value) == BitsOf<T>::unwritten;
  } else {
    return has_bits_of_nan(value);
  }
}

}  // namespace assay::suite
