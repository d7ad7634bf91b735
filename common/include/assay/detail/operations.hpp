#pragma once

// The additions, products and conversions of sums and scans. They are the usual ones, except that
// they keep subnormal floats under nvcc's --use_fast_math and -ftz=true, as a CPU does.

#include <assay/detail/arithmetic.hpp>
#include <assay/detail/numbers.hpp>

#include <type_traits>

namespace assay::detail {

// NOLINTBEGIN(bugprone-branch-clone): the branches are empty but in nvcc's device code.

/// `sum += term`.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void add_to(T& sum, const std::type_identity_t<T>& term) {
  if constexpr (std::is_same_v<T, float>) {
    ASSAY_IF_FLUSHING(asm("add.rn.f32 %0, %0, %1;" : "+f"(sum) : "f"(term)); return)
  } else if constexpr (std::is_same_v<T, Kokkos::complex<float>>) {
    ASSAY_IF_FLUSHING(add_to(sum.real(), term.real()); add_to(sum.imag(), term.imag()); return)
  } else if constexpr (std::is_same_v<PartOf<T>, float> && !Complex<T>) {
    ASSAY_IF_FLUSHING(for (int lane = 0; lane < T::lanes; ++lane) add_to(sum[lane], term[lane]);
                      return)
  }
  sum += term;
}

/// `left + right`.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T added(const T& left, const T& right) {
  if constexpr (std::is_same_v<PartOf<T>, float>) {
    ASSAY_IF_FLUSHING(T sum = left; add_to(sum, right); return sum)
  }
  return static_cast<T>(left + right);
}

/// `static_cast<To>(value)`.
template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION To converted(const From& value) {
  if constexpr (std::is_same_v<To, double> && std::is_same_v<From, float>) {
    ASSAY_IF_FLUSHING(To to; asm("cvt.f64.f32 %0, %1;" : "=d"(to) : "f"(value)); return to)
  } else if constexpr (std::is_same_v<To, float> && std::is_same_v<From, double>) {
    ASSAY_IF_FLUSHING(To to; asm("cvt.rn.f32.f64 %0, %1;" : "=f"(to) : "d"(value)); return to)
  } else if constexpr (Complex<To> && Complex<From> && !std::is_same_v<To, From>) {
    ASSAY_IF_FLUSHING(
        return To(converted<PartOf<To>>(value.real()), converted<PartOf<To>>(value.imag())))
  }
  return static_cast<To>(value);
}

// NOLINTEND(bugprone-branch-clone)

/// `a * b`.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T real_product(T a, T b) {
  if constexpr (std::is_same_v<T, float>) {
    ASSAY_IF_FLUSHING(asm("mul.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b)); return a)
  }
  return a * b;
}

/// The product as a T, with each of the four real products of two complex numbers rounded on its
/// own.
template <class T, class A, class B>
KOKKOS_FORCEINLINE_FUNCTION T unfused_product(const A& a, const B& b) {
  [[maybe_unused]] const auto times = [](auto x, auto y) {
    return real_product(converted<PartOf<T>>(x), converted<PartOf<T>>(y));
  };
  if constexpr (Complex<A> && Complex<B>) {
    PartOf<T> parts[] = {times(a.real(), b.real()), times(a.imag(), b.imag()),
                         times(a.real(), b.imag()), times(a.imag(), b.real())};
    keep_rounded(parts, 4);
    // A product with -1 is exact, and unlike a minus sign it is never flushed.
    return T(added(parts[0], real_product(parts[1], PartOf<T>(-1))), added(parts[2], parts[3]));
  } else if constexpr (Complex<A>) {
    return T(times(a.real(), b), times(a.imag(), b));
  } else if constexpr (Complex<B>) {
    return T(times(a, b.real()), times(a, b.imag()));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return times(a, b);
  } else if constexpr (requires { T::product(a, b); }) {
    return T::product(a, b);
  } else {
    return a * b;
  }
}

}  // namespace assay::detail
