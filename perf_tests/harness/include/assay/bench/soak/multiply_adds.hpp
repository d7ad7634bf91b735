#pragma once

// Multiply-adds that switch as many transistors as random data do, but whose result is known to the
// last bit, and keeps any bit that is flipped on the way.
//
// A sum starts at the power of two from which a real's last bit is worth 1, and never doubles. A
// fused multiply-add then adds the product rounded to a whole number, whatever the sum is. So
// integer arithmetic can tell the result, and no later rounding can wash out an error.

#include <limits>
#include <type_traits>

#include "assay/bench/soak/witness.hpp"

namespace assay::bench::soak {

/// More would double a sum of floats.
inline constexpr int most_steps = 255;

template <class T>
struct ExactProducts {
  static constexpr bool is_double = std::is_same_v<T, double>;
  static constexpr int digits = std::numeric_limits<T>::digits;
  using Bits = std::conditional_t<is_double, std::uint64_t, std::uint32_t>;

  static constexpr T start = static_cast<T>(Word{1} << (digits - 1));
  /// Each product is scaled by this.
  static constexpr T scale = is_double ? T(0x1p-64) : T(0x1p-33);

  /// A whole number that fills the mantissa. It is odd, so that no product is rounded from a tie.
  KOKKOS_FORCEINLINE_FUNCTION static Bits factor(Word random) {
    return static_cast<Bits>(random >> (64 - digits) | Word{1} << (digits - 1) | 1);
  }

  /// The scaled product, rounded to the nearest whole number.
  KOKKOS_FORCEINLINE_FUNCTION static Bits rounded_product(Word a, Word b) {
    if constexpr (is_double) {
      constexpr Word low = (Word{1} << 27) - 1;
      const Word middle =
          (a >> 27) * (b & low) + (a & low) * (b >> 27) + ((a & low) * (b & low) >> 27);
      return ((a >> 27) * (b >> 27) + (middle >> 27) + 512) >> 10;
    } else {
      return static_cast<Bits>((a * b + (Word{1} << 32)) >> 33);
    }
  }
};

/// Adds the product of each of `Rows` factors with each of `Columns` to its own sum, `steps` times,
/// and checks the sums. The factors come from `random`, and `item` numbers the caller.
template <class T, int Rows, int Columns, class Saboteur>
KOKKOS_FORCEINLINE_FUNCTION void multiply_and_check(const Word* random, int steps, Index item,
                                                    const Witness& witness,
                                                    const Saboteur& saboteur) {
  using Products = ExactProducts<T>;
  using Bits = typename Products::Bits;
  constexpr Part part = Products::is_double ? Part::doubles : Part::floats;
  const Index first = item * Rows * Columns;
  T left[Rows], right[Columns], sums[Rows][Columns];
  for (int i = 0; i < Rows; ++i)
    left[i] = static_cast<T>(Products::factor(random[i])) * Products::scale;
  for (int j = 0; j < Columns; ++j) right[j] = static_cast<T>(Products::factor(random[Rows + j]));
  for (auto& row : sums) {
    for (T& sum : row) sum = Products::start;
  }
  for (int step = 0; step < steps; ++step) {
    for (int i = 0; i < Rows; ++i) {
      for (int j = 0; j < Columns; ++j) {
        sums[i][j] = Kokkos::fma(left[i], right[j], sums[i][j]);
        saboteur(part, first + (i * Columns + j), step, sums[i][j]);
      }
    }
  }
  constexpr T start = Products::start;
  for (int i = 0; i < Rows; ++i) {
    for (int j = 0; j < Columns; ++j) {
      const Bits term = Products::rounded_product(Products::factor(random[i]),
                                                  Products::factor(random[Rows + j]));
      witness.check(part, first + (i * Columns + j), Kokkos::bit_cast<Bits>(sums[i][j]),
                    Kokkos::bit_cast<Bits>(start) + static_cast<Bits>(steps) * term);
    }
  }
}

}  // namespace assay::bench::soak
