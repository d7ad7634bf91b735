#pragma once

// Minima and maxima that are the same in any order: NaN wins, infinities count, and -0 is less than
// +0. Kokkos 4's own reducers start from the largest finite number.

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace assay::detail {

/// How values compete to be the minimum if `Least`, and else the maximum. Each enters as a `Rank`.
template <class T, bool Least>
struct Ranking {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
  static_assert(!std::is_floating_point_v<T>,
                "assay: a minimum or maximum of long doubles can't see NaN under "
                "-ffinite-math-only. Use doubles, or compile without that flag.");
#endif
  using Rank = T;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr Rank rank_of(const T& value) { return value; }
  KOKKOS_FORCEINLINE_FUNCTION static constexpr T value_of(const Rank& rank) { return rank; }

  /// The rank of no values.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr Rank last() {
    namespace traits = Kokkos::Experimental;
    if constexpr (std::is_floating_point_v<T>) {
      return Least ? traits::infinity_v<T> : -traits::infinity_v<T>;
    } else {
      return Least ? traits::finite_max_v<T> : traits::finite_min_v<T>;
    }
  }

  // NOLINTBEGIN(misc-redundant-expression): only NaN differs from itself.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr bool beats(const Rank& rank, const Rank& other) {
    if constexpr (std::is_floating_point_v<T>) {
      if (rank == other)
        return __builtin_signbit(Least ? rank : other) && !__builtin_signbit(Least ? other : rank);
    }
    return (Least ? rank < other : other < rank) || (rank != rank && other == other);
  }
  // NOLINTEND(misc-redundant-expression)

  /// Whether a rank is as good as `winning`, which none beats and whose NaN is like any other.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr bool ties(const Rank& winning, const Rank& rank) {
    return !beats(winning, rank);
  }

  /// With this, no NaN beats another.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr Rank with_nans_alike(const Rank& rank) {
    return rank;
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr void join(Rank& into, const Rank& rank) {
    if (beats(rank, into)) into = rank;
  }
};

/// Floats and doubles are ranked by their bits, which no compiler flag and no floating-point
/// environment changes. The losing infinity has rank 0, and all NaNs are above the winning one.
template <class T, bool Least>
  requires std::is_same_v<T, float> || std::is_same_v<T, double>
struct Ranking<T, Least> {
  using Rank = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr Rank rank_of(const T& value) {
    const auto bits = __builtin_bit_cast(Rank, value);
    const Rank ascending = bits ^ ((Rank{0} - (bits >> sign_place)) | sign);
    // The NaNs below the losing infinity wrap round to the top.
    return (Least ? ~ascending : ascending) - nans_of_one_sign;
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr T value_of(Rank rank) {
    const Rank ascending = Least ? ~(rank + nans_of_one_sign) : rank + nans_of_one_sign;
    const Rank bits = (ascending & sign) != 0 ? ascending ^ sign : ~ascending;
    return __builtin_bit_cast(T, bits);
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr Rank last() { return 0; }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr bool beats(Rank rank, Rank other) {
    return other < rank;
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr bool ties(Rank winning, Rank rank) {
    return rank >= (winning > of_winning_infinity ? of_winning_infinity + 1 : winning);
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr Rank with_nans_alike(Rank rank) {
    constexpr Rank of_a_quiet_nan = of_winning_infinity + nans_of_one_sign;
    return rank > of_winning_infinity ? of_a_quiet_nan : rank;
  }

  KOKKOS_FORCEINLINE_FUNCTION static constexpr void join(Rank& into, Rank rank) {
    into = into < rank ? rank : into;
  }

 private:
  static constexpr int sign_place = 8 * sizeof(T) - 1;
  static constexpr Rank sign = Rank{1} << sign_place;
  static constexpr Rank nans_of_one_sign = (Rank{1} << (std::numeric_limits<T>::digits - 1)) - 1;
  static constexpr Rank of_winning_infinity = ~Rank{0} - 2 * nans_of_one_sign;
};

/// A Kokkos reducer for the winning rank of a Ranking.
template <class Ranks>
class Winner {
 public:
  using reducer = Winner;
  using value_type = typename Ranks::Rank;
  using result_view_type =
      Kokkos::View<value_type, Kokkos::AnonymousSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

  KOKKOS_FUNCTION explicit Winner(value_type& result) : result_(&result) {}

  KOKKOS_FORCEINLINE_FUNCTION static void join(value_type& into, const value_type& rank) {
    Ranks::join(into, rank);
  }
  KOKKOS_FUNCTION static void init(value_type& rank) { rank = Ranks::last(); }

  [[nodiscard]] KOKKOS_FUNCTION value_type& reference() const { return *result_; }
  [[nodiscard]] KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result_); }
  [[nodiscard]] KOKKOS_FUNCTION bool references_scalar() const { return true; }

 private:
  value_type* result_;
};

}  // namespace assay::detail
