#include "assay/testing/gpu/amd_memory.hpp"

#include <gtest/gtest.h>

namespace assay::suite {
namespace {

constexpr int l2_bytes = 8 << 20;

TEST(AmdMemory, HasThePeaksOfTheDataSheets) {
  // One of the two dies of an MI250X, and an MI300X.
  EXPECT_EQ(amd_memory("gfx90a:sramecc+:xnack-", 1'600'000, 4096, l2_bytes).peak_bytes_per_second,
            1638.4e9);
  EXPECT_EQ(amd_memory("gfx942", 1'300'000, 8192, l2_bytes).peak_bytes_per_second, 5324.8e9);
}

TEST(AmdMemory, CountsTheCacheBehindTheL2) {
  EXPECT_EQ(amd_memory("gfx942:xnack+", 1'300'000, 8192, l2_bytes).cache_bytes, 256 << 20);
  EXPECT_EQ(amd_memory("gfx90a", 1'600'000, 4096, l2_bytes).cache_bytes, l2_bytes);
}

TEST(AmdMemory, GuessesNoPeakForAnotherArchitecture) {
  EXPECT_EQ(amd_memory("gfx1100", 1'249'000, 384, l2_bytes).peak_bytes_per_second, 0);
}

}  // namespace
}  // namespace assay::suite
