#pragma once

#include <assay/detail/arithmetic.hpp>
#include <assay/detail/float_environment.hpp>
#include <assay/detail/numbers.hpp>
#include <assay/detail/refuse.hpp>

namespace assay {

/// The order in which a sum's terms are added. docs/library.md defines each one.
enum class Order {
  fast,          ///< Any order.
  serial,        ///< The bits of a left-to-right loop.
  reproducible,  ///< Parallel, with the same bits on every backend, thread count and team size.
  exact          ///< For sums: the true one, rounded once.
};

namespace detail {

/// The environment in which a host adds values of type T in this order. The quick ways of an exact
/// sum may overflow before they give up, which must go unnoticed. Types that are not made of real
/// numbers, such as intervals, may rely on the caller's rounding mode.
template <Order O, class T>
inline constexpr Environment environment_for =
    O == Order::fast || !std::is_floating_point_v<PartOf<T>> ? Environment::callers
    : O == Order::exact                                      ? Environment::quiet
                                                             : Environment::standard;

template <Order O>
KOKKOS_FORCEINLINE_FUNCTION void require_compiler_keeps() {
  static_assert(
      O == Order::fast || strict_arithmetic,
      "assay: Order::serial and Order::reproducible need strict floating-point "
      "arithmetic. Compile without fast-math flags, or use Order::fast. So does Order::exact. "
      "Intel's compiler needs -fp-model=precise.");
  if constexpr (O != Order::fast) {
    KOKKOS_IF_ON_HOST((if (regroups_additions()) {
      refuse_anywhere(
          "assay: every order but Order::fast needs strict floating-point arithmetic. Compile "
          "without -fassociative-math and -funsafe-math-optimizations. Intel's compiler needs "
          "-fp-model=precise.");
    }))
  }
}

}  // namespace detail
}  // namespace assay
