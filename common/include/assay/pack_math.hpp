#pragma once

// Functions of packs and masks, lane by lane.

#include <assay/detail/arithmetic.hpp>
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
  Result result = no;
  result.set(mask, yes);
  return result;
}

/// a / b in the lanes where the mask holds, and `otherwise` in the rest. Unlike where(mask, a / b,
/// otherwise), it divides nothing there, and so raises no floating-point exception for them.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> divide_where(
    const Mask<N>& mask, const std::type_identity_t<Pack<T, N>>& a, const Pack<T, N>& b,
    const std::type_identity_t<Pack<T, N>>& otherwise = {}) {
  Pack<T, N> divisor = assay::where(mask, b, T{1});
  // Or a compiler that takes traps to be off could divide first, and choose afterwards.
  KOKKOS_IF_ON_HOST((detail::keep_rounded(divisor);))
  return assay::where(mask, assay::where(mask, a, T{0}) / divisor, otherwise);
}

/// Of a pack or a scalar.
template <class Value>
  requires is_pack<Value> || std::is_arithmetic_v<Value>
KOKKOS_FORCEINLINE_FUNCTION constexpr Value square(const Value& x) {
  return x * x;
}

template <class Value>
  requires is_pack<Value> || std::is_arithmetic_v<Value>
KOKKOS_FORCEINLINE_FUNCTION constexpr Value cube(const Value& x) {
  return x * x * x;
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

// A wider scalar is not narrowed first, as in the operators of pack.hpp.
#define ASSAY_PACK_BINARY_WITH_WIDER(name, Concept, attribute)                           \
  template <class T, int N, detail::Concept<T> Scalar>                                   \
  attribute KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> name(const Pack<T, N>& a, Scalar b) { \
    using Wide = Pack<decltype(T() + Scalar()), N>;                                      \
    return Pack<T, N>(assay::name(Wide(a), Wide(b)));                                    \
  }                                                                                      \
  template <class T, int N, detail::Concept<T> Scalar>                                   \
  attribute KOKKOS_FORCEINLINE_FUNCTION Pack<T, N> name(Scalar a, const Pack<T, N>& b) { \
    using Wide = Pack<decltype(T() + Scalar()), N>;                                      \
    return Pack<T, N>(assay::name(Wide(a), Wide(b)));                                    \
  }

ASSAY_PACK_BINARY(min)
ASSAY_PACK_BINARY(max)
ASSAY_PACK_BINARY(pow)
ASSAY_PACK_BINARY_WITH_WIDER(min, Widens, )
ASSAY_PACK_BINARY_WITH_WIDER(max, Widens, )
ASSAY_PACK_BINARY_WITH_WIDER(pow, WiderInteger, )
ASSAY_PACK_BINARY_WITH_WIDER(pow, WiderReal, ASSAY_NARROWS)
#undef ASSAY_PACK_BINARY
#undef ASSAY_PACK_BINARY_WITH_WIDER

}  // namespace assay
