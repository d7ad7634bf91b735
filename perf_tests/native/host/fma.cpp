#include "native/host/fma.hpp"

#include <cstring>

namespace assay::bench::native {
namespace {

/// It is compiled for the instructions of the function that it is inlined into.
template <int Bytes, class T>
[[gnu::always_inline]] inline void in_vectors_of(const FmaRounds<T> rounds, const T* in, T* out) {
  using Vector [[gnu::vector_size(Bytes)]] = T;
  constexpr int chains = 12;
  constexpr int lanes = Bytes / sizeof(T);
  for (int first = 0; first < fma_block<T>; first += chains * lanes) {
    Vector x[chains];
    std::memcpy(x, in + first, sizeof(x));
    for (int round = 0; round < rounds.count; ++round) {
#pragma GCC unroll 12
      for (Vector& chain : x) chain = chain * rounds.up + rounds.shift;
#pragma GCC unroll 12
      for (Vector& chain : x) chain = chain * rounds.down + rounds.shift;
    }
    std::memcpy(out + first, x, sizeof(x));
  }
}

#if defined(__x86_64__)
template <class T>
[[gnu::target("avx512f")]] void with_avx512(const FmaRounds<T>& rounds, const T* in, T* out) {
  in_vectors_of<64>(rounds, in, out);
}

template <class T>
[[gnu::target("avx,fma")]] void with_avx(const FmaRounds<T>& rounds, const T* in, T* out) {
  in_vectors_of<32>(rounds, in, out);
}
#endif

template <class T>
void with_widest(const FmaRounds<T>& rounds, const T* in, T* out) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return with_avx512(rounds, in, out);
  if (__builtin_cpu_supports("fma")) return with_avx(rounds, in, out);
#endif
  in_vectors_of<16>(rounds, in, out);
}

}  // namespace

void fma_on_this_cpu(const FmaRounds<double>& rounds, const double* in, double* out) {
  with_widest(rounds, in, out);
}

void fma_on_this_cpu(const FmaRounds<float>& rounds, const float* in, float* out) {
  with_widest(rounds, in, out);
}

}  // namespace assay::bench::native
