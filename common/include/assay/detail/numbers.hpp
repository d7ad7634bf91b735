#pragma once

// Which numbers a type can hold, and which type a sum of them needs.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace assay::detail {

/// A standard integer type, or bool.
template <class T>
concept Integer = std::is_integral_v<T> && sizeof(T) <= 8;

template <class T>
concept Complex = requires(const T& value) { value.imag(); };

/// The type of a complex number's parts or of a pack's lanes. Any other type is its own part.
template <class T>
struct Parts {
  using type = T;
};
template <Complex T>
struct Parts<T> {
  using type = typename T::value_type;
};
template <class T>
  requires requires {
    typename T::scalar_type;
    T::lanes;
  }
struct Parts<T> {
  using type = typename T::scalar_type;
};
template <class T>
using PartOf = typename Parts<T>::type;

/// Whether converting to `To` would cut off a fraction.
template <class To, class From>
inline constexpr bool truncates =
    std::is_floating_point_v<PartOf<From>> && std::is_integral_v<PartOf<To>>;

/// Refuses an output that has no place for a part of each value.
template <class To, class From>
KOKKOS_FUNCTION constexpr void require_output_for() {
  static_assert(!truncates<To, From>,
                "assay: an output of integers would cut the fractions off these values. Give the "
                "output a floating-point type, or convert the input first.");
  static_assert(!Complex<From> || !std::is_arithmetic_v<To>,
                "assay: an output of real numbers has no place for imaginary parts. Give the "
                "output a complex type.");
}

/// Whether converting to `To` changes some values. Types that are not made of numbers are trusted.
template <class To, class From>
inline constexpr bool narrows = [] {
  using Kept = std::numeric_limits<PartOf<To>>;
  using Given = std::numeric_limits<PartOf<From>>;
  if constexpr (std::is_arithmetic_v<PartOf<To>> && std::is_arithmetic_v<PartOf<From>>) {
    return truncates<To, From> || Kept::digits < Given::digits ||
           (Given::is_signed && !Kept::is_signed);
  } else {
    return false;
  }
}();

/// `To`, unless it is made of reals with fewer digits than `From`: then a type that has more.
template <class To, class From>
constexpr auto type_without_narrowing() {
  if constexpr (!narrows<To, From> || !std::is_floating_point_v<PartOf<To>>) {
    return std::type_identity<To>();
  } else if constexpr (!std::is_arithmetic_v<From>) {
    return std::type_identity<From>();
  } else {
    using Part = std::common_type_t<From, double>;
    return std::type_identity<std::conditional_t<Complex<To>, Kokkos::complex<Part>, Part>>();
  }
}
template <class To, class From>
using WideEnough = typename decltype(type_without_narrowing<To, From>())::type;

/// The type of a sum of T. That of integers has 64 bits, and is signed if `T + T` is.
template <class T>
struct Sums {
  using type = T;
};
template <Integer T>
struct Sums<T> {
  using type =
      std::conditional_t<std::is_signed_v<decltype(T() + T())>, std::int64_t, std::uint64_t>;
};
template <class T>
using SumOf = typename Sums<T>::type;

/// The type of a sum of products, which keeps the sign and the digits of both factors if any does.
template <class A, class B>
constexpr auto type_of_products() {
  if constexpr (Integer<A> && Integer<B>) {
    constexpr bool has_sign = std::is_signed_v<A> || std::is_signed_v<B>;
    return std::type_identity<
        std::conditional_t<has_sign, std::int64_t, SumOf<decltype(A() * B())>>>();
  } else if constexpr (Complex<A> || Complex<B>) {
    return std::type_identity<decltype(A() * B())>();
  } else {
    using Common = std::common_type_t<A, B>;
    constexpr bool drops_digits =
        std::is_same_v<Common, float> && (narrows<float, A> || narrows<float, B>);
    return std::type_identity<std::conditional_t<drops_digits, double, Common>>();
  }
}
template <class A, class B>
using SumOfProducts = typename decltype(type_of_products<A, B>())::type;

template <Integer T>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool is_negative([[maybe_unused]] T value) {
  if constexpr (std::is_signed_v<T>) {
    return value < 0;
  } else {
    return false;
  }
}

/// Whether `To` holds this value.
template <Integer To, Integer From>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool fits(From value) {
  const auto converted = static_cast<To>(value);
  return static_cast<From>(converted) == value && is_negative(converted) == is_negative(value);
}

}  // namespace assay::detail
