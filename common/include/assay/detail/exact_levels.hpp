#pragma once

// The fast way into an ExactSum, by Rump, Ogita and Oishi's extraction. A level is a double that
// starts far above all terms. Adding a term to it rounds away the term's low bits, which two
// subtractions recover exactly and hand on to the next level, 43 bits lower. Three levels hold
// every bit of terms that lie within 22 decades below their bound.

#include <assay/detail/arithmetic.hpp>

#include <cstdint>

namespace assay::detail {

/// A level has room for so many terms.
inline constexpr int terms_per_level = 256;

/// For the exponent of a normal double.
KOKKOS_INLINE_FUNCTION double power_of_two(int exponent) {
  return Kokkos::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// A power of two that no term's magnitude may exceed.
class LevelBound {
 public:
  /// At least 2^slack times `magnitude`.
  KOKKOS_FUNCTION LevelBound(double magnitude, int slack) {
    const auto exponent =
        static_cast<int>(Kokkos::bit_cast<std::uint64_t>(magnitude) >> 52 & 0x7FF);
    exponent_ = exponent - 1022 + slack < lowest ? lowest : exponent - 1022 + slack;
  }

  /// If not, the first level would overflow. So it is for infinity and NaN.
  [[nodiscard]] KOKKOS_FUNCTION bool is_usable() const { return exponent_ + headroom < 1023; }

  [[nodiscard]] KOKKOS_FUNCTION double value() const { return power_of_two(exponent_); }

  /// The middle of a binade, which the level can't leave.
  [[nodiscard]] KOKKOS_FUNCTION double start_of(int level) const {
    return 1.5 * power_of_two(exponent_ + headroom - bits_per_level * level);
  }

  /// Half of the level's last bit: the most that it hands on of a term.
  [[nodiscard]] KOKKOS_FUNCTION double largest_left_by(int level) const {
    return power_of_two(exponent_ - bits_per_level * (level + 1));
  }

 private:
  static constexpr int headroom = 10;
  static constexpr int bits_per_level = 53 - headroom;
  /// With this, the last bit of the third level is the smallest double.
  static constexpr int lowest = -1022 - headroom + 2 * bits_per_level;

  int exponent_;
};

template <int Count>
struct Levels {
  double sums[Count];

  KOKKOS_FORCEINLINE_FUNCTION explicit Levels(const LevelBound& bound) {
    for (int level = 0; level < Count; ++level) sums[level] = bound.start_of(level);
  }

  /// Leaves in `term` the bits that lie below the last level.
  KOKKOS_FORCEINLINE_FUNCTION void take(double& term) {
    ASSAY_UNROLL
    for (int level = 0; level < Count; ++level) {
      const double before = sums[level];
      sums[level] += term;
      term -= sums[level] - before;
    }
  }
};

}  // namespace assay::detail
