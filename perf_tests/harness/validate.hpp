#pragma once

#include <limits>
#include <type_traits>

#include "harness/inputs.hpp"

namespace assay::perf {

/// A value that no row expects.
template <class T>
struct Poison {
  T value =
      std::is_integral_v<T> ? std::numeric_limits<T>::max() : std::numeric_limits<T>::quiet_NaN();

  KOKKOS_FUNCTION T operator()(Index /*i*/) const { return value; }
};

template <class Exec, class View>
void poison(const View& view) {
  fill<Exec>(view, Poison<typename View::value_type>());
}

/// Equality is exact, so NaN and infinity fail.
template <class View, class Expected>
struct Comparison {
  struct FirstWrong {};

  View view;
  Expected expected;

  [[nodiscard]] KOKKOS_FUNCTION bool is_right(Index i) const {
    return view(i) == static_cast<typename View::value_type>(expected(i));
  }
  KOKKOS_FUNCTION void operator()(Index i, Index& right) const { right += is_right(i) ? 1 : 0; }
  KOKKOS_FUNCTION void operator()(FirstWrong /*step*/, Index i, Index& first) const {
    if (!is_right(i) && i < first) first = i;
  }
};

/// Compares every element with `expected(i)`. It counts the right ones, not the wrong ones, so that
/// a backend which skips iterations can't pass by skipping them here too.
template <class Exec, class View, class Expected>
Fault check_elements(const View& view, const Expected& expected) {
  using Compare = Comparison<View, Expected>;
  const auto size = static_cast<Index>(view.extent(0));
  Index right = 0;
  Kokkos::parallel_reduce("assay::validate", detail::Range<Exec>(0, size), Compare{view, expected},
                          right);
  if (right == size) return std::nullopt;

  Index first = size;
  Kokkos::parallel_reduce(
      "assay::validate::first",
      Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, typename Compare::FirstWrong>(0, size),
      Compare{view, expected}, Kokkos::Min<Index>(first));
  const std::string tally =
      std::to_string(right) + " of " + std::to_string(size) + " elements are right";
  if (first >= size) return "the backend's reductions disagree: " + tally + ", yet none is wrong";
  typename View::non_const_value_type value{};
  Kokkos::deep_copy(value, Kokkos::subview(view, first));
  return wrong_value(first, static_cast<double>(value), static_cast<double>(expected(first))) +
         " (" + tally + ")";
}

/// The trial of an operation that writes `expected(i)` to every element of `out`.
template <class Exec, class View, class Expected>
Trial writing(const View& out, const Expected& expected, std::function<void()> run) {
  return {.poison = [out] { poison<Exec>(out); },
          .run = std::move(run),
          .check = [out, expected] { return check_elements<Exec>(out, expected); }};
}

/// The trial of an operation that returns `expected`, every time.
inline Trial returning(Index expected, std::function<double()> run) {
  const auto right = static_cast<double>(expected);
  const auto result = std::make_shared<std::optional<double>>();
  return {.poison = [result] { result->reset(); },
          .run =
              [result, right, run = std::move(run)] {
                const double value = run();
                if (result->value_or(right) == right) *result = value;
              },
          .check = [result, right]() -> Fault {
            if (*result == right) return std::nullopt;
            return wrong_value(0, result->value_or(Poison<double>().value), right);
          }};
}

}  // namespace assay::perf
