#pragma once

// Functions of packs and masks, lane by lane.

#include <assay/detail/arithmetic.hpp>
#include <assay/pack.hpp>

#include <type_traits>

namespace assay {
namespace detail {

/// A scalar, or a pack of N lanes.
template <class Value, int N>
inline constexpr bool suits_lanes = !is_pack<Value> || Lanes<Value>::count == N;

template <class A, class B>
using Power = decltype(Kokkos::pow(A(), B()));

}  // namespace detail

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
  static_assert(detail::suits_lanes<Yes, N> && detail::suits_lanes<No, N>,
                "assay::where needs a mask with as many lanes as the packs.");
  using Result = Pack<std::common_type_t<detail::ScalarOf<Yes>, detail::ScalarOf<No>>, N>;
  Result result(no);
  result.set(mask, Result(yes));
  return result;
}

/// a / b in the lanes where the mask holds, and `otherwise` in the rest. Unlike where(mask, a / b,
/// otherwise), it divides nothing there, and so raises no floating-point exception for them.
template <class T, int N, class Dividend = Pack<T, N>, class Otherwise = T>
KOKKOS_FORCEINLINE_FUNCTION auto divide_where(const Mask<N>& mask, const Dividend& a,
                                              const Pack<T, N>& b,
                                              const Otherwise& otherwise = {}) {
  Pack<T, N> divisor = assay::where(mask, b, T{1});
  // Or a compiler that takes traps to be off could divide first, and choose afterwards.
  KOKKOS_IF_ON_HOST((detail::keep_rounded(divisor);))
  return assay::where(mask, assay::where(mask, a, T{0}) / divisor, otherwise);
}

/// Of a pack or a scalar.
template <class Value>
  requires is_pack<Value> || std::is_arithmetic_v<Value>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto square(const Value& x) {
  return x * x;
}

template <class Value>
  requires is_pack<Value> || std::is_arithmetic_v<Value>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto cube(const Value& x) {
  return x * x * x;
}

/// first, first + 1, ...: compare it with a column's length to mask the spare lanes.
template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION constexpr Pack<T, N> iota(T first) {
  Pack<T, N> result;
  for (int lane = 0; lane < N; ++lane) result[lane] = first + static_cast<T>(lane);
  return result;
}

// The lanes have the type that the function has for a scalar: the root of an int is a double.
#define ASSAY_PACK_UNARY(name)                                                 \
  template <class T, int N>                                                    \
  KOKKOS_FORCEINLINE_FUNCTION auto name(const Pack<T, N>& a) {                 \
    Pack<decltype(Kokkos::name(T())), N> result;                               \
    for (int lane = 0; lane < N; ++lane) result[lane] = Kokkos::name(a[lane]); \
    return result;                                                             \
  }

ASSAY_PACK_UNARY(abs)
ASSAY_PACK_UNARY(sqrt)
ASSAY_PACK_UNARY(cbrt)
ASSAY_PACK_UNARY(exp)
ASSAY_PACK_UNARY(expm1)
ASSAY_PACK_UNARY(log)
ASSAY_PACK_UNARY(log10)
ASSAY_PACK_UNARY(log1p)
ASSAY_PACK_UNARY(sin)
ASSAY_PACK_UNARY(cos)
ASSAY_PACK_UNARY(tan)
ASSAY_PACK_UNARY(tanh)
ASSAY_PACK_UNARY(erf)
ASSAY_PACK_UNARY(tgamma)
ASSAY_PACK_UNARY(floor)
ASSAY_PACK_UNARY(ceil)
ASSAY_PACK_UNARY(isnan)
ASSAY_PACK_UNARY(isfinite)
#undef ASSAY_PACK_UNARY

// Either argument may be a scalar. The overload for two packs is more specialized than std::min's
// and Kokkos::min's, so it wins where those are in scope too.
// NOLINTBEGIN(bugprone-macro-parentheses): `Lane` is a template of the two operands' types.
#define ASSAY_PACK_BINARY(name, Lane)                                                   \
  template <class T, int N>                                                             \
  KOKKOS_FORCEINLINE_FUNCTION auto name(const Pack<T, N>& a, const Pack<T, N>& b) {     \
    Pack<Lane<T, T>, N> result;                                                         \
    for (int lane = 0; lane < N; ++lane) result[lane] = Kokkos::name(a[lane], b[lane]); \
    return result;                                                                      \
  }                                                                                     \
  template <class A, class B, int N>                                                    \
    requires(!std::is_same_v<A, B>)                                                     \
  KOKKOS_FORCEINLINE_FUNCTION auto name(const Pack<A, N>& a, const Pack<B, N>& b) {     \
    return assay::name(Pack<Lane<A, B>, N>(a), Pack<Lane<A, B>, N>(b));                 \
  }                                                                                     \
  template <class A, detail::Number B, int N>                                           \
  KOKKOS_FORCEINLINE_FUNCTION auto name(const Pack<A, N>& a, B b) {                     \
    return assay::name(a, Pack<B, N>(b));                                               \
  }                                                                                     \
  template <detail::Number A, class B, int N>                                           \
  KOKKOS_FORCEINLINE_FUNCTION auto name(A a, const Pack<B, N>& b) {                     \
    return assay::name(Pack<A, N>(a), b);                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

ASSAY_PACK_BINARY(min, std::common_type_t)
ASSAY_PACK_BINARY(max, std::common_type_t)
ASSAY_PACK_BINARY(pow, detail::Power)
#undef ASSAY_PACK_BINARY

}  // namespace assay
