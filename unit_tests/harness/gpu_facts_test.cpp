#include "assay/testing/gpu/facts.hpp"

#include <gtest/gtest.h>

#include <array>

namespace assay::suite {
namespace {

TEST(GpuFacts, AnIdKeepsTheZerosOfItsUuid) {
  EXPECT_EQ(id_from_uuid(std::array<unsigned char, 4>{0x00, 0x0a, 0x86, 0xff}), "000a86ff");
}

}  // namespace
}  // namespace assay::suite
