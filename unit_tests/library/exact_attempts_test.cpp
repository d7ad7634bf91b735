// A host's quick ways into an exact sum, in the narrow vectors too, which a CPU with AVX2 never
// uses.

#include <assay/backend/cpu/exact_attempts.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace assay::test {
namespace {

namespace cpu = backend::cpu;

/// One term of 2^60, many that are `drop` bits lower, and one that is `gap` bits below those. All
/// but the first have their last bit set, and one sign, so that the levels fill up.
template <class T>
std::vector<T> steps(int drop, int gap) {
  const T all_ones = std::nextafter(T{2}, T{0});
  std::vector<T> terms(cpu::exact_block_length, std::ldexp(all_ones, 60 - drop));
  terms.front() = std::ldexp(T{1}, 60);
  terms.back() = std::ldexp(all_ones, 60 - drop - gap);
  return terms;
}

/// How many bits below the largest term the attempt took the smallest, at most.
template <int Count, class T>
int widest_spread_taken(bool narrow) {
  int widest = -1;
  for (int drop = 0; drop <= 90; ++drop) {
    for (int gap = 0; gap <= 24; ++gap) {
      const std::vector<T> terms = steps<T>(drop, gap);
      ExactSum<T> sum;
      const cpu::AttemptInLevels<Count, T> attempt{
          {terms.data(), cpu::exact_block_length}, {0x1p60, 0}, sum};
      if ((narrow ? attempt.template run<16>() : cpu::run_in_widest_vectors(attempt)).is_exact) {
        widest = std::max(widest, drop + gap);
        for (const T term : terms) sum += -term;
      }
      EXPECT_EQ(sum.value(), 0) << Count << " levels, " << drop << " and " << gap << " bits down";
    }
  }
  return widest;
}

TEST(ExactAttempts, AddEveryBitOrNothing) {
  for (const bool narrow : {true, false}) {
    EXPECT_EQ((widest_spread_taken<1, float>(narrow)), 20);
    EXPECT_EQ((widest_spread_taken<2, float>(narrow)), 62);
    EXPECT_EQ((widest_spread_taken<3, float>(narrow)), 105);
    EXPECT_EQ((widest_spread_taken<2, double>(narrow)), 32);
    EXPECT_EQ((widest_spread_taken<3, double>(narrow)), 75);
  }
}

}  // namespace
}  // namespace assay::test
