#pragma once

#include <bit>
#include <cstdint>

#include "assay/bench.hpp"

namespace assay::bench {

/// A permutation of the numbers below `size` that looks random, and needs no table.
class Shuffle {
 public:
  explicit Shuffle(Index size)
      : size_(size),
        bits_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size - 1)))) {}

  /// Each step permutes the numbers of `bits_` bits, so repeating them comes back below the size.
  KOKKOS_FUNCTION Index operator()(Index i) const {
    const std::uint64_t mask = (std::uint64_t{1} << bits_) - 1;
    auto x = static_cast<std::uint64_t>(i);
    do {
      x = (x * 0x9E3779B97F4A7C15ULL + 1) & mask;
      x ^= x >> (bits_ / 2 + 1);
      x = (x * 0xD6E8FEB86659FD93ULL) & mask;
      x ^= x >> (bits_ / 2 + 1);
    } while (x >= size_);
    return static_cast<Index>(x);
  }

 private:
  std::uint64_t size_;
  int bits_;
};

/// `Function` of the shuffled index.
template <class Function>
struct Shuffled {
  Function function;
  Shuffle shuffle;

  KOKKOS_FUNCTION auto operator()(Index i) const { return function(shuffle(i)); }
};

}  // namespace assay::bench
