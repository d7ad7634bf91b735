#include "assay/testing/gpu/facts.hpp"

#include <gtest/gtest.h>

#include <array>

namespace assay::suite {
namespace {

TEST(GpuFacts, AnIdKeepsTheZerosOfItsUuid) {
  EXPECT_EQ(id_from_uuid(std::array<unsigned char, 4>{0x00, 0x0a, 0x86, 0xff}), "000a86ff");
}

TEST(GpuFacts, OnlyADiscreteNvidiaGpuHasAPeak) {
  EXPECT_EQ(nvidia_peak(2'619'000, 5120, false), 3352.32e9);  // An H100 SXM.
  EXPECT_EQ(nvidia_peak(1'300'000, 256, true), 0);
}

}  // namespace
}  // namespace assay::suite
