#pragma once

#include "kokkos/support/property.hpp"

namespace assay::test {

/// A user's value type of any size: `N` numbers that add up one by one. GPUs move values between
/// threads in words, so sizes beside the multiples of a word take paths of their own.
template <class T, int N, std::size_t Alignment = alignof(T)>
struct alignas(Alignment) Bundle {
  T parts[N] = {};

  /// A different value for nearly every `number`, with small parts.
  KOKKOS_FUNCTION static Bundle of(Index number) {
    Bundle bundle;
    for (int i = 0; i < N; ++i) bundle.parts[i] = static_cast<T>((number * 7 + i) % 251 + 1);
    return bundle;
  }

  KOKKOS_FUNCTION Bundle& operator+=(const Bundle& other) {
    for (int i = 0; i < N; ++i) parts[i] += other.parts[i];
    return *this;
  }
  KOKKOS_FUNCTION Bundle operator+(const Bundle& other) const { return Bundle(*this) += other; }

  KOKKOS_FUNCTION bool operator==(const Bundle& other) const {
    bool is_equal = true;
    for (int i = 0; i < N; ++i) is_equal = is_equal && parts[i] == other.parts[i];
    return is_equal;
  }

  [[nodiscard]] std::string text() const {
    std::string all = "{";
    for (int i = 0; i < std::min(N, 6); ++i) all.append(text_of(parts[i])).append(" ");
    if constexpr (N > 6) all.append("... ").append(text_of(parts[N - 1])).append(" ");
    all.back() = '}';
    return all;
  }
};

template <class Value>
inline constexpr bool ends_within_a_word = sizeof(Value) > 4 && sizeof(Value) % 4 != 0;

/// The sum of `Value::of` each number from `begin` to before `end`.
template <class Value>
Value total_of(Index begin, Index end) {
  Value total;
  for (Index number = begin; number < end; ++number) total += Value::of(number);
  return total;
}

}  // namespace assay::test

template <class T, int N, std::size_t Alignment>
struct Kokkos::reduction_identity<assay::test::Bundle<T, N, Alignment>> {
  KOKKOS_FUNCTION static assay::test::Bundle<T, N, Alignment> sum() { return {}; }
};
