#pragma once

// Quick ways to add a block of terms to an ExactSum, each of which finds out whether it lost a bit.
// They are bound by additions, not by memory, so wider vectors pay wherever the CPU has them.

#include <assay/backend/cpu/memory.hpp>
#include <assay/backend/cpu/widest_vectors.hpp>
#include <assay/detail/exact_levels.hpp>
#include <assay/detail/exact_sum.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace assay::backend::cpu {

/// The terms of two of the widest vectors, which cover the latency of a core's adder.
inline constexpr int exact_step = 8;

/// Even the four lanes of two of the narrowest vectors have room for so many.
inline constexpr int exact_block_length = 4 * detail::terms_per_level;

template <class T>
struct BlockOfTerms {
  const T* terms;
  int count;  ///< An attempt takes only multiples of exact_step.
  /// What the terms came from: themselves, or two arrays of factors.
  const T* source = terms;
  const T* second_source = nullptr;

  /// The additions fill the core's window, so it would not start the next loads by itself.
  [[gnu::always_inline]] void fetch_ahead_of(int k) const {
    constexpr std::uintptr_t block_bytes = exact_block_length * sizeof(T);
    if (k * sizeof(T) % line_bytes != 0) return;
    detail::prefetch(reinterpret_cast<std::uintptr_t>(source + k) + block_bytes);
    if (second_source != nullptr)
      detail::prefetch(reinterpret_cast<std::uintptr_t>(second_source + k) + block_bytes);
  }

  template <class Doubles>
  [[gnu::always_inline]] void load(int k, Doubles& to) const {
    ASSAY_UNROLL
    for (int lane = 0; lane < int{sizeof(to) / sizeof(double)}; ++lane) to[lane] = terms[k + lane];
  }
};

/// detail::Levels in each lane. It can't share that code, since nvcc allows no vector in a function
/// that a GPU might call.
template <class Vector, int Count>
struct VectorLevels {
  Vector sums[Count];

  [[gnu::always_inline]] explicit VectorLevels(const detail::LevelBound& bound) {
    for (int level = 0; level < Count; ++level) sums[level] = Vector() + bound.start_of(level);
  }

  [[gnu::always_inline]] void take(Vector& term) {
    ASSAY_UNROLL
    for (int level = 0; level < Count; ++level) {
      const Vector before = sums[level];
      sums[level] += term;
      term -= sums[level] - before;
    }
  }
};

struct Attempt {
  bool is_exact;
  double largest;
};

template <class Vector>
[[gnu::always_inline]] inline double total_of_lanes(const Vector& lanes) {
  double total = 0;
  for (int lane = 0; lane < int{sizeof(lanes) / sizeof(double)}; ++lane) total += lanes[lane];
  return total;
}

/// Adds what the first `count` levels of both sides of a loop have taken.
template <class Levels, class T>
[[gnu::always_inline]] inline void add_levels(const Levels (&sides)[2], int count,
                                              const detail::LevelBound& bound, ExactSum<T>& sum) {
  ASSAY_UNROLL
  for (int level = 0; level < count; ++level) {
    // All lanes hold multiples of the level's last bit, and together they still fit a double.
    const double start = bound.start_of(level);
    sum.add_double(total_of_lanes((sides[0].sums[level] - start) + (sides[1].sums[level] - start)));
  }
}

/// Adds the terms to `sum` only if `Count` levels hold them exactly.
template <int Count, class T>
struct AttemptInLevels {
  BlockOfTerms<T> block;
  detail::LevelBound bound;
  ExactSum<T>& sum;

  template <int Bytes>
  [[nodiscard, gnu::always_inline]] Attempt run() const {
    constexpr int lanes = Bytes / sizeof(double);
    using Vector = typename VectorsOf<Bytes>::Doubles;
    using Bits = typename VectorsOf<Bytes>::DoubleBits;
    using Levels = VectorLevels<Vector, Count>;
    constexpr std::uint64_t magnitude_bits = ~std::uint64_t{0} >> 1;
    Levels levels[] = {Levels(bound), Levels(bound)};
    Vector largest{};
    Bits lost{};
    for (int k = 0; k < block.count; k += 2 * lanes) {
      block.fetch_ahead_of(k);
      ASSAY_UNROLL
      for (int side = 0; side < 2; ++side) {
        Vector term{};
        block.load(k + side * lanes, term);
        const auto magnitude =
            reinterpret_cast<Vector>(reinterpret_cast<Bits>(term) & magnitude_bits);
        largest = largest > magnitude ? largest : magnitude;
        levels[side].take(term);
        lost |= reinterpret_cast<Bits>(term);
      }
    }
    Attempt attempt{true, 0};
    for (int lane = 0; lane < lanes; ++lane) {
      attempt.largest = std::max<double>(attempt.largest, largest[lane]);
      attempt.is_exact &= (lost[lane] & magnitude_bits) == 0;
    }
    attempt.is_exact &= attempt.largest <= bound.value();
    if (attempt.is_exact) add_levels(levels, Count, bound, sum);
    return attempt;
  }
};

/// The smallest float tells where the terms' lowest bit can be, so a plain sum does for the last
/// level. That saves two subtractions, and a single level needs no bound.
template <int Count>
struct AttemptInLevels<Count, float> {
  BlockOfTerms<float> block;
  detail::LevelBound bound;
  ExactSum<float>& sum;

  template <int Bytes>
  [[nodiscard, gnu::always_inline]] Attempt run() const {
    constexpr int lanes = Bytes / sizeof(double);
    using Vector = typename VectorsOf<Bytes>::Doubles;
    using Bits = typename VectorsOf<Bytes>::FloatBits;
    using Levels = VectorLevels<Vector, std::max(Count - 1, 1)>;
    constexpr std::int32_t magnitude_bits = std::numeric_limits<std::int32_t>::max();
    Levels levels[] = {Levels(bound), Levels(bound)};
    Vector rests[2] = {};
    Bits largest{}, below_smallest = Bits() + magnitude_bits;
    for (int k = 0; k < block.count; k += 2 * lanes) {
      block.fetch_ahead_of(k);
      Bits bits;
      std::memcpy(&bits, block.terms + k, sizeof(bits));
      const Bits magnitude = bits & magnitude_bits;
      const Bits below = (magnitude - 1) & magnitude_bits;  // A zero wraps round to the top.
      largest = largest > magnitude ? largest : magnitude;
      below_smallest = below_smallest < below ? below_smallest : below;
      ASSAY_UNROLL
      for (int side = 0; side < 2; ++side) {
        Vector term{};
        block.load(k + side * lanes, term);
        if constexpr (Count > 1) levels[side].take(term);
        rests[side] += term;
      }
    }
    std::int32_t highest = 0, lowest = magnitude_bits;
    for (int lane = 0; lane < 2 * lanes; ++lane) {
      highest = std::max<std::int32_t>(highest, largest[lane]);
      lowest = std::min<std::int32_t>(lowest, below_smallest[lane]);
    }
    const Attempt attempt = judge(highest, lowest);
    if (attempt.is_exact) {
      add_levels(levels, Count - 1, bound, sum);
      sum.add_double(total_of_lanes(rests[0] + rests[1]));
    }
    return attempt;
  }

  /// From the bits of the largest magnitude, and of one that is below all but zero.
  [[nodiscard]] Attempt judge(std::int32_t highest, std::int32_t lowest) const {
    constexpr int fraction_bits = std::numeric_limits<float>::digits - 1;
    constexpr int bias = std::numeric_limits<float>::max_exponent - 1;
    const double largest = Kokkos::bit_cast<float>(highest);
    const double largest_rest = Count == 1 ? largest : bound.largest_left_by(Count - 2);
    const double lowest_bit =
        detail::power_of_two((lowest >> fraction_bits) - bias - fraction_bits);
    const bool rests_fit = largest_rest * exact_block_length <= 0x1p53 * lowest_bit;
    return {rests_fit && (Count == 1 || largest <= bound.value()), largest};
  }
};

}  // namespace assay::backend::cpu
