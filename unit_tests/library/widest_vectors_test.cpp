// What a loop in the CPU's widest vectors leaves in the registers.

#include <assay/backend/cpu/widest_vectors.hpp>

#include <gtest/gtest.h>

namespace assay::test {
namespace {

#ifdef ASSAY_KNOWS_X86_MODELS
/// Fills a register behind the compiler's back, so that the compiler does not clear it.
struct FillsARegister {
  template <int Bytes>
  [[nodiscard, gnu::always_inline]] int run() const {
    if constexpr (Bytes == 32) asm volatile("vpcmpeqd %%ymm15, %%ymm15, %%ymm15" : : : "xmm15");
    return Bytes;
  }
};

// Until the upper halves are clear, an Intel core runs the thread's later SSE code 40% slower.
TEST(WidestVectors, LeaveTheUpperHalvesOfTheRegistersClear) {
  if (!backend::cpu::has_avx2()) GTEST_SKIP() << "This CPU has no AVX2.";
  const int bytes = backend::cpu::run_in_widest_vectors(FillsARegister());
  std::uint64_t upper_half = 0;
  asm volatile("vextracti128 $1, %%ymm15, %%xmm15; vmovq %%xmm15, %0"
               : "=r"(upper_half)
               :
               : "xmm15");
  EXPECT_EQ(bytes, 32);
  EXPECT_EQ(upper_half, 0U);
}
#endif

}  // namespace
}  // namespace assay::test
