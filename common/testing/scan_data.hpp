#pragma once

// Inputs of scans, made backwards from the result that they must give.

#include <bit>

#include "assay/testing/check_elements.hpp"

namespace assay::suite {

/// The running sum jumps about below 2^20, so any stretch of the input has an exact sum in float.
struct RunningSum {
  explicit RunningSum(Index /*size*/) {}

  KOKKOS_FUNCTION Index operator()(Index i) const { return 1 + noise(i, 0, 20); }
  [[nodiscard]] KOKKOS_FUNCTION Index input(Index i) const {
    return (*this)(i) - (i == 0 ? 0 : (*this)(i - 1));
  }
};

/// The running maximum rises by one at an odd place in each stretch, and all other inputs lie below
/// it. Stretches are about the square root of the size long, so that large ones span many tiles.
struct RunningMax {
  static constexpr int depth_bits = 10;
  int stretch_bits;

  explicit RunningMax(Index size)
      : stretch_bits(2 + static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size))) / 2) {}

  [[nodiscard]] KOKKOS_FUNCTION Index record_near(Index i) const {
    const Index stretch = i >> stretch_bits;
    return (stretch << stretch_bits) + noise(stretch, 1, stretch_bits);
  }
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return (2 << depth_bits) + (i >> stretch_bits) + (i >= record_near(i) ? 1 : 0);
  }
  [[nodiscard]] KOKKOS_FUNCTION Index input(Index i) const {
    return (*this)(i) - (i == 0 || i == record_near(i) ? 0 : 1 + noise(i, 2, depth_bits));
  }
};

template <class T, class Result, class Exec>
struct ScanData {
  struct Input {
    Result result;
    KOKKOS_FUNCTION Index operator()(Index i) const { return result.input(i); }
  };

  Result result;
  Array<T, Exec> in, out;

  explicit ScanData(Index size)
      : result(size),
        in(make_array<T, Exec>("assay::scan::in", size, Input{result})),
        out(make_array<T, Exec>("assay::scan::out", size, Poison<T>())) {}
};

}  // namespace assay::suite
