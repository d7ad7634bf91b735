#pragma once

// Minima and maxima that are the same in any order: NaN wins, and infinities count. Kokkos 4's own
// reducers start from the largest finite number.

#include <Kokkos_Core.hpp>

#include <type_traits>

namespace assay::detail {

/// A Kokkos reducer for the minimum if `Least`, and else for the maximum.
template <class T, bool Least>
class Extreme {
 public:
  using reducer = Extreme;
  using value_type = T;
  using result_view_type =
      Kokkos::View<T, Kokkos::AnonymousSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

  KOKKOS_FUNCTION explicit Extreme(T& result) : result_(&result) {}

  /// The extreme of no values.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr T identity() {
    namespace traits = Kokkos::Experimental;
    if constexpr (std::is_floating_point_v<T>) {
      return Least ? traits::infinity_v<T> : -traits::infinity_v<T>;
    } else {
      return Least ? traits::finite_max_v<T> : traits::finite_min_v<T>;
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr void join(T& into, const T& value) {
    // NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself.
    if ((Least ? value < into : into < value) || value != value) into = value;
  }
  KOKKOS_FUNCTION static void init(T& value) { value = identity(); }

  [[nodiscard]] KOKKOS_FUNCTION T& reference() const { return *result_; }
  [[nodiscard]] KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result_); }
  [[nodiscard]] KOKKOS_FUNCTION bool references_scalar() const { return true; }

 private:
  T* result_;
};

}  // namespace assay::detail
