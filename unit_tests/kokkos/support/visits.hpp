#pragma once

// Counts how often a loop calls its body for each index.

#include <Kokkos_Core.hpp>

#include "kokkos/support/array.hpp"

namespace assay::test {

/// The kernel's side. Indices are given as positions from 0.
struct Tally {
  int* counts;  ///< One for each position, and a last one for all calls outside the range.
  Index positions;

  KOKKOS_FUNCTION void mark(Index position) const {
    Kokkos::atomic_add(&counts[0 <= position && position < positions ? position : positions], 1);
  }
};

class Visits {
 public:
  Visits(const Case& c, Index positions) : counts_(c, positions + 1, 0) {}

  [[nodiscard]] Tally tally() const { return {counts_.data(), counts_.size() - 1}; }
  void expect_each_once() const;

 private:
  Array<int> counts_;
};

/// 1 + 2 + ... + `count`: what a loop gives that adds up each position plus one.
constexpr Index triangle(Index count) { return count * (count + 1) / 2; }

}  // namespace assay::test
