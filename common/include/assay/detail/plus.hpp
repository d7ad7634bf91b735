#pragma once

#include <assay/detail/operations.hpp>

#include <type_traits>

namespace assay {

/// The operator of a scan that is given none.
struct Plus {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(const T& left, const T& right) const {
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      // A partial sum may overflow although no result does. Without a sign, that is harmless.
      using Bits = std::make_unsigned_t<T>;
      return static_cast<T>(static_cast<Bits>(left) + static_cast<Bits>(right));
    } else {
      return detail::added(left, right);
    }
  }
};

}  // namespace assay
