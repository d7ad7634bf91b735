#pragma once

// Running a loop in AVX2's vectors where the CPU has them, in a binary that runs on any x86-64.

#include <assay/detail/prefetch.hpp>

#include <cstdint>

namespace assay::backend::cpu {

template <int Bytes>
struct VectorsOf;
template <>
struct VectorsOf<16> {
  using Floats = float __attribute__((vector_size(16)));
  using Doubles = double __attribute__((vector_size(16)));
  using DoubleBits = std::uint64_t __attribute__((vector_size(16)));
  using FloatBits = std::int32_t __attribute__((vector_size(16)));
};
template <>
struct VectorsOf<32> {
  using Floats = float __attribute__((vector_size(32)));
  using Doubles = double __attribute__((vector_size(32)));
  using DoubleBits = std::uint64_t __attribute__((vector_size(32)));
  using FloatBits = std::int32_t __attribute__((vector_size(32)));
};

inline bool has_avx2() {
#ifdef ASSAY_KNOWS_X86_MODELS
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

#ifdef ASSAY_KNOWS_X86_MODELS
/// Clears the upper halves of the vector registers at the end of a scope. g++ 12 forgets that after
/// some calls, and until it is done, an Intel core runs the thread's SSE code up to 40% slower.
struct ClearsUpperHalves {
  [[gnu::target("avx2")]] ~ClearsUpperHalves() { __builtin_ia32_vzeroupper(); }
};

template <class Loop>
[[gnu::target("avx2")]] auto run_with_avx2(const Loop loop) {
  const ClearsUpperHalves at_the_end;
  return loop.template run<32>();
}
#endif

/// Calls `loop.run<Bytes>()`, which must be always_inline: it is then compiled for the instructions
/// of its caller.
template <class Loop>
auto run_in_widest_vectors(const Loop loop) {
#ifdef ASSAY_KNOWS_X86_MODELS
  if (has_avx2()) return run_with_avx2(loop);
#endif
  return loop.template run<16>();
}

}  // namespace assay::backend::cpu
