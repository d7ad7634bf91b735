#pragma once

#include <Kokkos_Core.hpp>
#include <assay/detail/pack_vectors.hpp>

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

/// A number that makes scalar code compute in a wider type than T, as 0.5 does with an int or a
/// float.
template <class Scalar, class T>
concept Widens = std::is_arithmetic_v<Scalar> && !std::is_same_v<Scalar, T> &&
                 !std::is_same_v<decltype(T() + Scalar()), T>;

template <class Scalar, class T>
concept WiderReal = Widens<Scalar, T> && std::is_floating_point_v<Scalar>;

template <class Scalar, class T>
concept WiderInteger = Widens<Scalar, T> && std::is_integral_v<Scalar>;

}  // namespace detail

#define ASSAY_NARROWS                                                                          \
  [[deprecated(                                                                                \
      "assay: this scalar has a wider type than the pack's lanes, so the result is narrowed. " \
      "Give the scalar the lanes' type, as in 0.5F, or convert the pack.")]]

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.

// With a wider scalar, each lane is computed in the wider type, as in scalar code, and then
// narrowed.
#define ASSAY_PACK_WITH_WIDER(op, Concept, attribute)                                         \
  template <detail::Concept<T> Scalar>                                                        \
  attribute KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack operator op(Pack a, Scalar b) { \
    return a op## = b;                                                                        \
  }                                                                                           \
  template <detail::Concept<T> Scalar>                                                        \
  attribute KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack operator op(Scalar a, Pack b) { \
    using Wide = decltype(T() + Scalar());                                                    \
    for (T & value : b.values)                                                                \
      value = static_cast<T>(static_cast<Wide>(a) op static_cast<Wide>(value));               \
    return b;                                                                                 \
  }

#define ASSAY_PACK_ARITHMETIC(op)                                                        \
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& operator op##=(const Pack & other) {       \
    for (int lane = 0; lane < N; ++lane) values[lane] op## = other[lane];                \
    return *this;                                                                        \
  }                                                                                      \
  template <detail::Widens<T> Scalar>                                                    \
  KOKKOS_FORCEINLINE_FUNCTION constexpr Pack& operator op##=(Scalar other) {             \
    using Wide = decltype(T() + Scalar());                                               \
    for (T & value : values)                                                             \
      value = static_cast<T>(static_cast<Wide>(value) op static_cast<Wide>(other));      \
    return *this;                                                                        \
  }                                                                                      \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack operator op(Pack a, const Pack& b) { \
    return a op## = b;                                                                   \
  }                                                                                      \
  ASSAY_PACK_WITH_WIDER(op, WiderInteger, )                                              \
  ASSAY_PACK_WITH_WIDER(op, WiderReal, ASSAY_NARROWS)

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
  }                                                                                         \
  template <detail::Widens<T> Scalar>                                                       \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack<bool, N> operator op(const Pack & a,    \
                                                                         Scalar b) {        \
    using Wide = Pack<decltype(T() + Scalar()), N>;                                         \
    return Wide(a) op Wide(b);                                                              \
  }                                                                                         \
  template <detail::Widens<T> Scalar>                                                       \
  KOKKOS_FORCEINLINE_FUNCTION friend constexpr Pack<bool, N> operator op(Scalar a,          \
                                                                         const Pack & b) {  \
    using Wide = Pack<decltype(T() + Scalar()), N>;                                         \
    return Wide(a) op Wide(b);                                                              \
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

  template <class Other>
  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit Pack(const Pack<Other, N>& other) {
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
    if (lane < 0 || lane >= N) Kokkos::abort("assay: a pack's lane is out of range");
#endif
    return lane;
  }
};

#undef ASSAY_PACK_ARITHMETIC
#undef ASSAY_PACK_COMPARISON
#undef ASSAY_PACK_LOGIC
#undef ASSAY_PACK_WITH_WIDER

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
