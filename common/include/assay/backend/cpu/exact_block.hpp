#pragma once

// A block of terms goes through levels in vector registers, with the bound of the block before. If
// a term exceeds that, or has bits below the last level, the block is done again from the cache:
// with its own bound, then with a third level, and at worst term by term.

#include <assay/detail/exact_levels.hpp>
#include <assay/detail/exact_sum.hpp>
#include <assay/detail/prefetch.hpp>

#include <algorithm>
#include <utility>

namespace assay::backend::cpu {

/// The terms of two of the widest vectors, which cover the latency of a core's adder.
inline constexpr int exact_step = 8;

/// Even the four lanes of two of the narrowest vectors have room for so many.
inline constexpr int exact_block_length = 4 * detail::terms_per_level;

template <int Bytes>
struct LevelVectors;
template <>
struct LevelVectors<16> {
  using Doubles = double __attribute__((vector_size(16)));
  using Bits = std::uint64_t __attribute__((vector_size(16)));
};
template <>
struct LevelVectors<32> {
  using Doubles = double __attribute__((vector_size(32)));
  using Bits = std::uint64_t __attribute__((vector_size(32)));
};

struct Attempt {
  bool is_exact;
  double largest;
};

/// Adds the terms to `sum` only if `Count` levels hold them exactly. It is compiled for the
/// instructions of the function that it is inlined into.
template <int Count, int Bytes, class T>
[[gnu::always_inline]] inline Attempt attempt_in_vectors(const T* terms, int count,
                                                         const detail::LevelBound bound,
                                                         ExactSum<T>& sum) {
  constexpr int lanes = Bytes / sizeof(double);
  using Vector = typename LevelVectors<Bytes>::Doubles;
  using Bits = typename LevelVectors<Bytes>::Bits;
  using Levels = detail::Levels<Vector, Count>;
  constexpr std::uint64_t magnitude_bits = ~std::uint64_t{0} >> 1;
  Levels levels[] = {Levels(bound), Levels(bound)};
  Vector largest{};
  Bits lost{};
  for (int k = 0; k < count; k += 2 * lanes) {
    // The additions fill the core's window, so it would not start the next loads by itself.
    detail::prefetch(reinterpret_cast<std::uintptr_t>(terms + k) + 4096);
    ASSAY_UNROLL
    for (int half = 0; half < 2; ++half) {
      Vector term{};
      ASSAY_UNROLL
      for (int lane = 0; lane < lanes; ++lane) term[lane] = terms[k + half * lanes + lane];
      const auto magnitude =
          reinterpret_cast<Vector>(reinterpret_cast<Bits>(term) & magnitude_bits);
      largest = largest > magnitude ? largest : magnitude;
      levels[half].take(term);
      lost |= reinterpret_cast<Bits>(term);
    }
  }
  Attempt attempt{true, 0};
  for (int lane = 0; lane < lanes; ++lane) {
    attempt.largest = std::max<double>(attempt.largest, largest[lane]);
    attempt.is_exact &= (lost[lane] & magnitude_bits) == 0;
  }
  attempt.is_exact &= attempt.largest <= bound.value();
  ASSAY_UNROLL
  for (int level = 0; level < Count; ++level) {
    // All lanes hold multiples of the level's last bit, and together they still fit a double.
    const double start = bound.start_of(level);
    const Vector parts = (levels[0].sums[level] - start) + (levels[1].sums[level] - start);
    double part = 0;
    for (int lane = 0; lane < lanes; ++lane) part += parts[lane];
    if (attempt.is_exact) sum.add_double(part);
  }
  return attempt;
}

#ifdef ASSAY_KNOWS_X86_MODELS
// The levels are bound by additions, not by memory, so wider vectors pay wherever the CPU has them.
template <int Count, class T>
[[gnu::target("avx2")]] Attempt attempt_with_avx2(const T* terms, int count,
                                                  detail::LevelBound bound, ExactSum<T>& sum) {
  return attempt_in_vectors<Count, 32>(terms, count, bound, sum);
}

template <int Count, class T>
Attempt attempt_levels(const T* terms, int count, detail::LevelBound bound, ExactSum<T>& sum) {
  if (__builtin_cpu_supports("avx2")) return attempt_with_avx2<Count>(terms, count, bound, sum);
  return attempt_in_vectors<Count, 16>(terms, count, bound, sum);
}
#else
template <int Count, class T>
Attempt attempt_levels(const T* terms, int count, detail::LevelBound bound, ExactSum<T>& sum) {
  return attempt_in_vectors<Count, 16>(terms, count, bound, sum);
}
#endif

/// Remembers what served the last block, which usually serves the next.
class BlockAdder {
 public:
  /// At most exact_block_length terms.
  template <class T>
  [[gnu::noinline]] void add(const T* terms, int count, ExactSum<T>& sum) {
    const int whole = count / exact_step * exact_step;
    for (int k = whole > 0 && in_levels(terms, whole, sum) ? whole : 0; k < count; ++k)
      sum += terms[k];
  }

 private:
  static constexpr int slack = 3;

  template <class T>
  bool in_levels(const T* terms, int count, ExactSum<T>& sum) {
    const auto attempt = [&] {
      return needs_three_ ? attempt_levels<3>(terms, count, bound_, sum)
                          : attempt_levels<2>(terms, count, bound_, sum);
    };
    const Attempt first = attempt();
    if (first.is_exact) return true;
    const detail::LevelBound own(first.largest, slack);
    if (!own.is_usable()) return false;
    if (own.value() != bound_.value()) {
      bound_ = own;
      if (attempt().is_exact) return true;
    }
    return !std::exchange(needs_three_, true) && attempt().is_exact;
  }

  detail::LevelBound bound_{1, slack};
  bool needs_three_ = false;
};

}  // namespace assay::backend::cpu
