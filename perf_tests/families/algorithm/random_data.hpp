#pragma once

// What an array of uniform random numbers must be like.

#include <Kokkos_Random.hpp>
#include <assay/pack.hpp>

#include <string>

#include "assay/bench.hpp"

namespace assay::bench::algorithm {

using Pool = Kokkos::Random_XorShift64_Pool<Backend>;

struct RandomData {
  Pool pool{2026};
  Array<double> out;

  explicit RandomData(Index size)
      : out(make_array<double>("assay::random::out", size, Poison<double>())) {}
};

/// An element that is in range is expected to be what it is.
struct InUnitRange {
  Array<double> values;

  KOKKOS_FUNCTION double operator()(Index i) const {
    return values(i) >= 0 && values(i) <= 1 ? values(i) : 0.5;
  }
};

/// Counts the pairs of neighbours in each cell of a square of four by four.
struct CountPairs {
  using Cells = Pack<Index, 16>;
  Array<double> values;

  KOKKOS_FUNCTION void operator()(Index pair, Cells& cells) const {
    const auto quarter = [&](Index i) { return Kokkos::min(3, static_cast<int>(4 * values(i))); };
    ++cells[4 * quarter(2 * pair) + quarter(2 * pair + 1)];
  }
};

/// Pearson's test, which also fails threads that all draw the same numbers. True random numbers
/// fail it once in 10^14 times.
inline Fault check_evenly_spread(const Array<double>& values) {
  constexpr double largest_chi_squared = 100;
  const Index pairs = std::ssize(values) / 2;
  const double expected = static_cast<double>(pairs) / CountPairs::Cells::lanes;
  if (expected < 100) return std::nullopt;
  CountPairs::Cells cells;
  Kokkos::parallel_reduce("assay::validate::spread", detail::Range<Backend>(0, pairs),
                          CountPairs{values}, cells);
  double chi_squared = 0;
  for (const Index count : cells.values) {
    const double excess = static_cast<double>(count) - expected;
    chi_squared += excess * excess / expected;
  }
  if (chi_squared <= largest_chi_squared) return std::nullopt;
  return "the numbers are not evenly spread: chi-squared is " + std::to_string(chi_squared) +
         " for 15 degrees of freedom";
}

inline Trial draws_evenly(RandomData& data, RunVariant run) {
  Trial trial = writing(data.out, InUnitRange{data.out}, std::move(run));
  trial.check = [&data, check = trial.check]() -> Fault {
    const Fault fault = check();
    return fault ? "a number is not from 0 to 1: " + *fault : check_evenly_spread(data.out);
  };
  return trial;
}

}  // namespace assay::bench::algorithm
