#pragma once

// A sum as two doubles, with a bound on what they have dropped. That nearly always decides how the
// true sum is rounded, and takes a small part of an ExactSum's time.

#include <assay/detail/operations.hpp>

#include <cstdint>

namespace assay::detail {

/// Adds `term` to `sum`, and returns the rounding error exactly (Knuth's TwoSum).
KOKKOS_FORCEINLINE_FUNCTION double add_with_error(double& sum, double term) {
  const double before = sum;
  sum += term;
  const double taken = sum - before;
  return (before - (sum - taken)) + (term - taken);
}

/// `high + low`, rounded once to a float or a double. Zero is +0.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T rounded_pair(double high, double low) {
  if constexpr (std::is_same_v<T, float>) {
    // An inexact double is made odd, so that it is never a tie for a float (Boldo and Melquiond).
    const double error = add_with_error(high, low);
    const auto bits = Kokkos::bit_cast<std::int64_t>(high);
    if (error != 0 && bits % 2 == 0)
      high = Kokkos::bit_cast<double>(bits + ((error > 0) == (high > 0) ? 1 : -1));
    return converted<float>(high + 0.0);
  } else {
    return high + low + 0.0;
  }
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool have_same_bits(T a, T b) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  return Kokkos::bit_cast<Bits>(a) == Kokkos::bit_cast<Bits>(b);
}

struct Expansion {
  double high = 0;
  double low = 0;
  double dropped = 0;  ///< The sum of the magnitudes of all that `low` has lost.

  KOKKOS_FORCEINLINE_FUNCTION void add(double term) { add_to_low(add_with_error(high, term)); }

  KOKKOS_FORCEINLINE_FUNCTION void add(const Expansion& other) {
    add(other.high);
    add_to_low(other.low);
    dropped += other.dropped;
  }

  /// Returns false if it can't tell, as after an overflow or a NaN. It needs rounding to nearest.
  template <class T>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool round_into(T& result) const {
    double sum = high;
    const double rest = add_with_error(sum, low);
    // It has room for the rounding of `dropped` itself, and of the two ends below.
    const double margin = dropped == 0 ? 0 : 2 * dropped + Kokkos::abs(rest) * 0x1p-50;
    result = rounded_pair<T>(sum, rest - margin);
    return Kokkos::abs(sum) + margin < 0x1p1023 &&
           have_same_bits(result, rounded_pair<T>(sum, rest + margin));
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION void add_to_low(double term) {
    dropped += Kokkos::abs(add_with_error(low, term));
  }
};

}  // namespace assay::detail
