#pragma once

#include <assay/detail/index.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace assay::detail {

/// Divides by a number that is known beforehand, with Granlund and Montgomery's multiplication. A
/// GPU needs a tenth of the instructions of a division for that. `Word` has 32 or 64 bits, and the
/// highest bit of all numbers is 0.
template <class Word = std::uint64_t>
class Divisor {
 public:
  Divisor() = default;

  /// `value` is at least 1.
  explicit Divisor(Word value)
      : shift_(static_cast<int>(std::bit_width(value - 1))),
        multiplier_(static_cast<Word>((Wide{1} << (bits - 1 + shift_)) / value) + 1) {}

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Word quotient(Word number) const {
    const Word doubled = 2 * number;
#ifdef __SYCL_DEVICE_ONLY__  // SPIR-V has no integers of 128 bits.
    return sycl::mul_hi(doubled, multiplier_) >> shift_;
#else
    return static_cast<Word>(Wide{doubled} * multiplier_ >> bits) >> shift_;
#endif
  }

 private:
  static constexpr int bits = 8 * sizeof(Word);
  using Wide = std::conditional_t<bits == 32, std::uint64_t, __uint128_t>;

  int shift_ = 0;
  Word multiplier_ = 0;
};

}  // namespace assay::detail
