#pragma once

// Functions of packs and masks, lane by lane.

#include <assay/pack.hpp>

#include <type_traits>

namespace assay {

template <int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool any(const Mask<N>& mask) {
  bool found = false;
  for (const bool lane : mask.values) found = found || lane;
  return found;
}

template <int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool none(const Mask<N>& mask) {
  return !any(mask);
}

template <int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool all(const Mask<N>& mask) {
  return none(!mask);
}

/// `yes` in the lanes where the mask holds, `no` in the others. Each is a pack or a scalar.
template <int N, class Yes, class No>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto where(const Mask<N>& mask, const Yes& yes,
                                                 const No& no) {
  using Common = std::common_type_t<Yes, No>;
  using Result = typename std::conditional_t<is_pack<Common>, std::type_identity<Common>,
                                             std::type_identity<Pack<Common, N>>>::type;
  static_assert(Result::lanes == N, "assay::where needs a mask with as many lanes as the packs.");
  const Result chosen = yes;
  Result result = no;
  for (int lane = 0; lane < N; ++lane) result[lane] = mask[lane] ? chosen[lane] : result[lane];
  return result;
}

/// first, first + 1, ...: compare it with a column's length to mask the spare lanes.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr Pack<T, N> iota(T first) {
  Pack<T, N> result;
  for (int lane = 0; lane < N; ++lane) result[lane] = first + static_cast<T>(lane);
  return result;
}

#define ASSAY_PACK_UNARY(name, Lane)                                           \
  template <class T, int N>                                                    \
  KOKKOS_FORCEINLINE_FUNCTION Pack<Lane, N> name(const Pack<T, N>& a) {        \
    Pack<Lane, N> result;                                                      \
    for (int lane = 0; lane < N; ++lane) result[lane] = Kokkos::name(a[lane]); \
    return result;                                                             \
  }

ASSAY_PACK_UNARY(abs, T)
ASSAY_PACK_UNARY(sqrt, T)
ASSAY_PACK_UNARY(cbrt, T)
ASSAY_PACK_UNARY(exp, T)
ASSAY_PACK_UNARY(expm1, T)
ASSAY_PACK_UNARY(log, T)
ASSAY_PACK_UNARY(log10, T)
ASSAY_PACK_UNARY(log1p, T)
ASSAY_PACK_UNARY(sin, T)
ASSAY_PACK_UNARY(cos, T)
ASSAY_PACK_UNARY(tan, T)
ASSAY_PACK_UNARY(tanh, T)
ASSAY_PACK_UNARY(erf, T)
ASSAY_PACK_UNARY(tgamma, T)
ASSAY_PACK_UNARY(floor, T)
ASSAY_PACK_UNARY(ceil, T)
ASSAY_PACK_UNARY(isnan, bool)
ASSAY_PACK_UNARY(isfinite, bool)
#undef ASSAY_PACK_UNARY

// Either argument may be a scalar. The overload for two packs is more specialized than std::min's
// and Kokkos::min's, so it wins where those are in scope too.
#define ASSAY_PACK_BINARY(name)                                                                 \
  template <class T, int N>                                                                     \
  KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> name(const Pack<T, N>& a, const Pack<T, N>& b) {       \
    Pack<T, N> result;                                                                          \
    for (int lane = 0; lane < N; ++lane) result[lane] = Kokkos::name(a[lane], b[lane]);         \
    return result;                                                                              \
  }                                                                                             \
  template <class T, int N>                                                                     \
  KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> name(const Pack<T, N>& a, std::type_identity_t<T> b) { \
    return assay::name(a, Pack<T, N>(b));                                                       \
  }                                                                                             \
  template <class T, int N>                                                                     \
  KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> name(std::type_identity_t<T> a, const Pack<T, N>& b) { \
    return assay::name(Pack<T, N>(a), b);                                                       \
  }

ASSAY_PACK_BINARY(min)
ASSAY_PACK_BINARY(max)
ASSAY_PACK_BINARY(pow)
#undef ASSAY_PACK_BINARY

}  // namespace assay
