#pragma once

#include <assay/detail/arithmetic.hpp>

namespace assay {

/// The order in which a sum's terms are added. docs/library.md defines each one.
enum class Order {
  fast,         ///< Any order.
  serial,       ///< The bits of a left-to-right loop.
  reproducible  ///< Parallel, with the same bits on every backend, thread count and team size.
};

namespace detail {

template <Order O>
KOKKOS_INLINE_FUNCTION constexpr void require_compiler_keeps() {
  static_assert(O == Order::fast || strict_arithmetic,
                "assay: Order::serial and Order::reproducible need strict floating-point "
                "arithmetic. Compile without fast-math flags, or use Order::fast.");
}

}  // namespace detail
}  // namespace assay
