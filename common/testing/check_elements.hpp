#pragma once

// Spoiling an array before an operation, and checking every element after it.

#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#include "assay/testing/inputs.hpp"

namespace assay::suite {

/// Gives every index a value that no operation is expected to write.
template <class T>
struct Poison {
  T value =
      std::is_integral_v<T> ? std::numeric_limits<T>::max() : std::numeric_limits<T>::quiet_NaN();

  template <class... Indices>
  KOKKOS_FUNCTION T operator()(Indices... /*indices*/) const {
    return value;
  }
};

template <class Exec = Backend, class View>
void poison(const View& view) {
  fill<Exec>(view, Poison<typename View::value_type>());
}

/// Reads the bits: under a user's fast-math flags, a NaN may compare equal to everything.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool has_bits_of_nan(const T& value) {
  if constexpr (std::is_same_v<T, float>) {
    return Kokkos::bit_cast<std::uint32_t>(value) << 1 > 0xff00'0000U;
  } else if constexpr (std::is_same_v<T, double>) {
    return Kokkos::bit_cast<std::uint64_t>(value) << 1 > 0xffe0'0000'0000'0000U;
  } else {
    return false;
  }
}

/// Whether `value` differs from `expected` by at most `tolerance` times the latter's magnitude.
/// NaN is close to nothing, and infinity to itself alone.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool is_close(const T& value, const T& expected, double tolerance) {
  if (has_bits_of_nan(value)) return false;
  if (value == expected) return true;
  const auto wanted = static_cast<double>(expected);
  return tolerance > 0 && Kokkos::isfinite(wanted) &&
         Kokkos::abs(static_cast<double>(value) - wanted) <= tolerance * Kokkos::abs(wanted);
}

/// The kernels of check_elements. `Expected` may read device memory, so only they call it.
template <class View, class Expected>
struct Comparison {
  struct FindFirstWrong {};
  using T = typename View::non_const_value_type;

  View view;
  Expected expected;
  double tolerance;

  [[nodiscard]] KOKKOS_FUNCTION T expected_at(Index i) const {
    return static_cast<T>(at_position(view, i, expected));
  }
  [[nodiscard]] KOKKOS_FUNCTION bool is_right(Index i) const {
    return is_close<T>(at_position(view, i, view), expected_at(i), tolerance);
  }

  KOKKOS_FUNCTION void operator()(Index i, Index& right) const { right += is_right(i) ? 1 : 0; }
  KOKKOS_FUNCTION void operator()(FindFirstWrong /*step*/, Index i, Index& first) const {
    if (!is_right(i) && i < first) first = i;
  }
};

template <class Compare, class Pair>
struct FetchValueAndExpected {
  Compare compare;
  Pair pair;

  KOKKOS_FUNCTION void operator()(Index i) const {
    pair(0) = static_cast<double>(at_position(compare.view, i, compare.view));
    pair(1) = static_cast<double>(compare.expected_at(i));
  }
};

/// Compares every element of a view of any rank with what `expected` returns for its indices. It
/// counts the right elements, not the wrong ones, so that a backend which skips iterations can't
/// pass by skipping them here too.
template <class Exec = Backend, class View, class Expected>
Fault check_elements(const View& view, const Expected& expected, double tolerance = 0) {
  using Compare = Comparison<View, Expected>;
  const Compare compare{view, expected, tolerance};
  const auto size = static_cast<Index>(view.size());
  Index right = 0;
  Kokkos::parallel_reduce("assay::validate", detail::Range<Exec>(0, size), compare, right);
  if (right == size) return std::nullopt;

  using Search =
      Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, typename Compare::FindFirstWrong>;
  Index first = size;
  Kokkos::parallel_reduce("assay::validate::first", Search(0, size), compare,
                          Kokkos::Min<Index>(first));
  const std::string tally =
      std::to_string(right) + " of " + std::to_string(size) + " elements are right";
  if (first >= size) return "the backend's reductions disagree: " + tally + ", yet none is wrong";

  const Array<double, Exec> pair("assay::validate::pair", 2);
  Kokkos::parallel_for("assay::validate::fetch", detail::Range<Exec>(first, first + 1),
                       FetchValueAndExpected<Compare, Array<double, Exec>>{compare, pair});
  const auto fetched = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), pair);
  return wrong_value(first, fetched(0), fetched(1)) + " (" + tally + ")";
}

}  // namespace assay::suite
