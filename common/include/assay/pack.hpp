#pragma once

#include <Kokkos_Core.hpp>
#include <assay/detail/numbers.hpp>
#include <assay/detail/pack_vectors.hpp>
#include <assay/detail/stop.hpp>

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

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// The type in which scalar code computes with an A and a B.
template <class A, class B>
using Promoted = decltype(A() + B());

/// Whether lanes of type `From` become lanes of type `To` without a cast.
template <class To, class From>
inline constexpr bool converts_lanes =
    // NOLINTNEXTLINE(misc-redundant-expression): the two types may be one.
    !std::is_same_v<To, bool> && !std::is_same_v<From, bool> && !truncates<To, From>;

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.

#define ASSAY_PACK_ARITHMETIC(op)                                                               \
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& operator op##=(const Pack & other) {              \
    for (int lane = 0; lane < N; ++lane) values[lane] op## = other[lane];                       \
    return *this;                                                                               \
  }                                                                                             \
  template <class Other>                                                                        \
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& operator op##=(const Pack<Other, N>& other) {     \
    return *this = Pack(*this op other);                                                        \
  }                                                                                             \
  template <detail::Number Scalar>                                                              \
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& operator op##=(Scalar other) {                    \
    return *this op## = Pack<detail::Promoted<T, Scalar>, N>(other);                            \
  }                                                                                             \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr auto operator op(const Pack& a, const Pack& b) { \
    Pack<detail::Promoted<T, T>, N> result(a);                                                  \
    for (int lane = 0; lane < N; ++lane) result[lane] op## = b[lane];                           \
    return result;                                                                              \
  }

// On bits, because a compiler would branch on the first operand of && or ||.
#define ASSAY_PACK_LOGIC(op, bitwise)                                                      \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack<bool, N> operator op(const Pack & a,   \
                                                                         const Pack & b) { \
    Pack<bool, N> mask;                                                                    \
    for (int lane = 0; lane < N; ++lane) {                                                 \
      mask[lane] = (int { a[lane] != T{0} } bitwise int{b[lane] != T{0}}) != 0;            \
    }                                                                                      \
    return mask;                                                                           \
  }

#define ASSAY_PACK_COMPARISON(op)                                                           \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack<bool, N> operator op(const Pack & a,    \
                                                                         const Pack & b) {  \
    Pack<bool, N> mask;                                                                     \
    if constexpr (detail::fills_vectors<T, N>) {                                            \
      if (!std::is_constant_evaluated()) {                                                  \
        detail::compare_in_vectors<N>(a.values, b.values, mask.values,                      \
                                      [](const auto& x, const auto& y) { return x op y; }); \
        return mask;                                                                        \
      }                                                                                     \
    }                                                                                       \
    for (int lane = 0; lane < N; ++lane) mask[lane] = a[lane] op b[lane];                   \
    return mask;                                                                            \
  }

// NOLINTEND(bugprone-macro-parentheses)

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

  /// Lanes convert as scalars do, but it takes a cast to cut off fractions, and from or to a mask.
  template <class Other>
  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit(!detail::converts_lanes<T, Other>)
      Pack(const Pack<Other, N>& other) {
    for (int lane = 0; lane < N; ++lane) values[lane] = static_cast<T>(other[lane]);
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr T& operator[](int lane) { return values[checked(lane)]; }
  KOKKOS_FORCEINLINE_FUNCTION constexpr const T& operator[](int lane) const {
    return values[checked(lane)];
  }

  /// Sets the lanes in which the mask holds to those of `value`, which may be a scalar.
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& set(const Pack<bool, N>& mask, const Pack& value) {
    if constexpr (detail::fills_vectors<T, N>) {
      if (!std::is_constant_evaluated()) {
        detail::blend_in_vectors<N>(mask.values, value.values, values);
        return *this;
      }
    }
    for (int lane = 0; lane < N; ++lane) values[lane] = mask[lane] ? value[lane] : values[lane];
    return *this;
  }

  /// Refuses fractions for lanes of integers.
  template <class Value>
    requires(detail::truncates<T, Value> && !std::is_same_v<T, bool>)
  KOKKOS_FUNCTION constexpr Pack& set(const Pack<bool, N>& /*mask*/, const Value& /*value*/) {
    detail::require_output_for<T, Value>();
    return *this;
  }

  ASSAY_PACK_ARITHMETIC(+)
  ASSAY_PACK_ARITHMETIC(-)
  ASSAY_PACK_ARITHMETIC(*)
  ASSAY_PACK_ARITHMETIC(/)

  KOKKOS_FORCEINLINE_FUNCTION friend constexpr auto operator-(const Pack& a) {
    Pack<detail::Promoted<T, T>, N> result(a);
    for (auto& value : result.values) value = -value;
    return result;
  }

  ASSAY_PACK_COMPARISON(==)
  ASSAY_PACK_COMPARISON(!=)
  ASSAY_PACK_COMPARISON(<)
  ASSAY_PACK_COMPARISON(<=)
  ASSAY_PACK_COMPARISON(>)
  ASSAY_PACK_COMPARISON(>=)
  ASSAY_PACK_LOGIC(&&, &)
  ASSAY_PACK_LOGIC(||, |)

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
    if (lane < 0 || lane >= N) detail::stop("assay: a pack's lane is out of range");
#endif
    return lane;
  }
};

#undef ASSAY_PACK_ARITHMETIC
#undef ASSAY_PACK_COMPARISON
#undef ASSAY_PACK_LOGIC

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and types.

// Operands of different types first become packs of `Lane`, which is written in terms of A and B.
#define ASSAY_PACK_MIXED(op, Lane)                                                   \
  template <class A, class B, int N>                                                 \
    requires(!std::is_same_v<A, B>)                                                  \
  KOKKOS_FORCEINLINE_FUNCTION constexpr auto operator op(const Pack<A, N>& a,        \
                                                         const Pack<B, N>& b) {      \
    return Pack<Lane, N>(a) op Pack<Lane, N>(b);                                     \
  }                                                                                  \
  template <class A, detail::Number B, int N>                                        \
  KOKKOS_FORCEINLINE_FUNCTION constexpr auto operator op(const Pack<A, N>& a, B b) { \
    return Pack<Lane, N>(a) op Pack<Lane, N>(b);                                     \
  }                                                                                  \
  template <detail::Number A, class B, int N>                                        \
  KOKKOS_FORCEINLINE_FUNCTION constexpr auto operator op(A a, const Pack<B, N>& b) { \
    return Pack<Lane, N>(a) op Pack<Lane, N>(b);                                     \
  }

// NOLINTEND(bugprone-macro-parentheses)

ASSAY_PACK_MIXED(+, decltype(A() + B()))
ASSAY_PACK_MIXED(-, decltype(A() + B()))
ASSAY_PACK_MIXED(*, decltype(A() + B()))
ASSAY_PACK_MIXED(/, decltype(A() + B()))
ASSAY_PACK_MIXED(==, decltype(A() + B()))
ASSAY_PACK_MIXED(!=, decltype(A() + B()))
ASSAY_PACK_MIXED(<, decltype(A() + B()))
ASSAY_PACK_MIXED(<=, decltype(A() + B()))
ASSAY_PACK_MIXED(>, decltype(A() + B()))
ASSAY_PACK_MIXED(>=, decltype(A() + B()))
ASSAY_PACK_MIXED(&&, bool)
ASSAY_PACK_MIXED(||, bool)
#undef ASSAY_PACK_MIXED

/// What comparing packs gives. It has no conversion to bool: ask any(), all() or none().
template <int N>
using Mask = Pack<bool, N>;

template <class T>
inline constexpr bool is_pack = false;
template <class T, int N>
inline constexpr bool is_pack<Pack<T, N>> = true;

namespace detail {

/// Scalars count as packs of one lane.
template <class Value>
struct Lanes {
  using Scalar = Value;
  static constexpr int count = 1;
};
template <class T, int N>
struct Lanes<Pack<T, N>> {
  using Scalar = T;
  static constexpr int count = N;
};

template <class Value>
using ScalarOf = typename Lanes<std::remove_cvref_t<Value>>::Scalar;

}  // namespace detail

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
