#pragma once

#include <Kokkos_Core.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <type_traits>

namespace assay {
namespace detail {

/// The largest power of two that divides the size, so that packs have no padding. At most 16,
/// which is all that Kokkos's buffers for reductions promise.
constexpr std::size_t pack_alignment(std::size_t bytes, std::size_t least) {
  const std::size_t alignment = bytes & (~bytes + 1) & 15;
  return alignment != 0 ? alignment : (least > 16 ? least : 16);
}

}  // namespace detail

#define ASSAY_PACK_ARITHMETIC(op)                                                        \
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& operator op##=(const Pack & other) {       \
    for (int lane = 0; lane < N; ++lane) values[lane] op## = other[lane];                \
    return *this;                                                                        \
  }                                                                                      \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack operator op(Pack a, const Pack& b) { \
    return a op## = b;                                                                   \
  }

#define ASSAY_PACK_COMPARISON(op)                                                          \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack<bool, N> operator op(const Pack & a,   \
                                                                         const Pack & b) { \
    Pack<bool, N> mask;                                                                    \
    for (int lane = 0; lane < N; ++lane) mask[lane] = a[lane] op b[lane];                  \
    return mask;                                                                           \
  }

/// N values that are computed on together, lane by lane. A scalar converts to a pack with that
/// value in every lane; a default pack holds zeros.
template <class T, int N>
struct alignas(detail::pack_alignment(N * sizeof(T), alignof(T))) Pack {
  static_assert(N >= 1, "assay::Pack needs at least one lane.");
  static_assert(std::is_arithmetic_v<T> && !std::is_const_v<T>, "assay::Pack holds plain numbers.");

  using scalar_type = T;
  static constexpr int lanes = N;

  T values[N] = {};

  constexpr Pack() = default;

  template <class Scalar>
    requires std::is_arithmetic_v<Scalar>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack(Scalar scalar) {
    for (T& value : values) value = static_cast<T>(scalar);
  }

  template <class Other>
  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit Pack(const Pack<Other, N>& other) {
    for (int lane = 0; lane < N; ++lane) values[lane] = static_cast<T>(other[lane]);
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr T& operator[](int lane) { return values[checked(lane)]; }
  KOKKOS_FORCEINLINE_FUNCTION constexpr const T& operator[](int lane) const {
    return values[checked(lane)];
  }

  ASSAY_PACK_ARITHMETIC(+)
  ASSAY_PACK_ARITHMETIC(-)
  ASSAY_PACK_ARITHMETIC(*)
  ASSAY_PACK_ARITHMETIC(/)

  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack operator-(Pack a) {
    for (T& value : a.values) value = -value;
    return a;
  }

  ASSAY_PACK_COMPARISON(==)
  ASSAY_PACK_COMPARISON(!=)
  ASSAY_PACK_COMPARISON(<)
  ASSAY_PACK_COMPARISON(<=)
  ASSAY_PACK_COMPARISON(>)
  ASSAY_PACK_COMPARISON(>=)
  ASSAY_PACK_COMPARISON(&&)
  ASSAY_PACK_COMPARISON(||)

  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack<bool, N> operator!(const Pack& a) {
    return a == Pack();
  }

  friend std::ostream& operator<<(std::ostream& out, const Pack& pack) {
    for (int lane = 0; lane < N; ++lane) out << (lane == 0 ? "[" : ", ") << +pack[lane];
    return out << "]";
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static constexpr int checked(int lane) {
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
    if (lane < 0 || lane >= N) Kokkos::abort("assay: a pack's lane is out of range");
#endif
    return lane;
  }
};

#undef ASSAY_PACK_ARITHMETIC
#undef ASSAY_PACK_COMPARISON

/// What comparing packs gives. It has no conversion to bool: ask any(), all() or none().
template <int N>
using Mask = Pack<bool, N>;

template <class T>
inline constexpr bool is_pack = false;
template <class T, int N>
inline constexpr bool is_pack<Pack<T, N>> = true;

/// The packs of N lanes that hold `scalars` values.
template <int N, std::integral Count>
KOKKOS_INLINE_FUNCTION constexpr Count pack_count(Count scalars) {
  static_assert(N >= 1, "assay::pack_count needs at least one lane.");
  return static_cast<Count>(scalars / N + (scalars % N > 0 ? 1 : 0));
}

}  // namespace assay

/// Lets Kokkos::Sum and Kokkos::Prod reduce packs.
template <class T, int N>
struct Kokkos::reduction_identity<assay::Pack<T, N>> {
  KOKKOS_FORCEINLINE_FUNCTION static constexpr assay::Pack<T, N> sum() { return T{0}; }
  KOKKOS_FORCEINLINE_FUNCTION static constexpr assay::Pack<T, N> prod() { return T{1}; }
};
