#pragma once

// A block of terms goes through levels in vector registers, with the bound of the block before. If
// a term exceeds that, or has bits below the last level, the block is done again from the cache:
// with its own bound, then with a third level, and at worst term by term. Floats first try a
// single level.

#include <assay/backend/cpu/exact_attempts.hpp>

#include <type_traits>
#include <utility>

namespace assay::backend::cpu {

/// Remembers what served the last block, which usually serves the next.
class BlockAdder {
 public:
  /// At most exact_block_length terms, of any count.
  template <class T>
  [[gnu::noinline]] void add(BlockOfTerms<T> block, ExactSum<T>& sum) {
    const int count = block.count;
    block.count -= count % exact_step;
    const bool is_added = block.count > 0 && (in_one_level(block, sum) || in_levels(block, sum));
    for (int k = is_added ? block.count : 0; k < count; ++k) sum += block.terms[k];
  }

 private:
  static constexpr int slack = 3;
  /// One small term should not cost a whole array its speed, nor a wide spread two passes.
  static constexpr int pause_after_failure = 15;

  template <class T>
  bool in_one_level(const BlockOfTerms<T>& block, ExactSum<T>& sum) {
    if constexpr (std::is_same_v<T, float>) {
      if (blocks_to_skip_ > 0) {
        --blocks_to_skip_;
        return false;
      }
      if (run_in_widest_vectors(AttemptInLevels<1, T>{block, bound_, sum}).is_exact) return true;
      blocks_to_skip_ = pause_after_failure;
    }
    return false;
  }

  template <class T>
  bool in_levels(const BlockOfTerms<T>& block, ExactSum<T>& sum) {
    const auto attempt = [&] {
      return needs_three_ ? run_in_widest_vectors(AttemptInLevels<3, T>{block, bound_, sum})
                          : run_in_widest_vectors(AttemptInLevels<2, T>{block, bound_, sum});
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
  int blocks_to_skip_ = 0;
};

}  // namespace assay::backend::cpu
