#include "assay/testing/gpu/amd_memory.hpp"

#include <gtest/gtest.h>

namespace assay::suite {
namespace {

constexpr int l2_bytes = 8 << 20;

TEST(AmdMemory, HasThePeaksOfTheDataSheets) {
  // One of the two dies of an MI250X, and an MI300X.
  EXPECT_EQ(
      amd_memory("gfx90a:sramecc+:xnack-", 110, 1'600'000, 4096, l2_bytes).peak_bytes_per_second,
      1638.4e9);
  EXPECT_EQ(amd_memory("gfx942", 304, 1'300'000, 8192, l2_bytes).peak_bytes_per_second, 5324.8e9);
}

TEST(AmdMemory, CountsTheCacheBehindTheL2) {
  EXPECT_EQ(amd_memory("gfx942:xnack+", 228, 1'300'000, 8192, l2_bytes).cache_bytes, 256 << 20);
  EXPECT_EQ(amd_memory("gfx90a", 110, 1'600'000, 4096, l2_bytes).cache_bytes, l2_bytes);
}

TEST(AmdMemory, StatesNoPeakForAPartition) {
  // An eighth, a quarter and a half of an MI300X, and a third of an MI300A.
  for (const int compute_units : {38, 76, 152}) {
    const AmdMemory memory = amd_memory("gfx942", compute_units, 1'300'000, 8192, l2_bytes);
    EXPECT_EQ(memory.peak_bytes_per_second, 0) << compute_units;
    EXPECT_EQ(memory.cache_bytes, 256 << 20) << compute_units;
  }
  EXPECT_GT(amd_memory("gfx942", 228, 1'300'000, 8192, l2_bytes).peak_bytes_per_second, 0);
}

TEST(AmdMemory, GuessesNoPeakForAnotherArchitecture) {
  EXPECT_EQ(amd_memory("gfx1100", 48, 1'249'000, 384, l2_bytes).peak_bytes_per_second, 0);
}

}  // namespace
}  // namespace assay::suite
