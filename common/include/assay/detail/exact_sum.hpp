#pragma once

#include <assay/detail/exact_words.hpp>

namespace assay {

/// A sum that loses no bit, and so is the same in any order. It is trivially copyable, and zero by
/// default. It uses integers alone, so no compiler flag changes it.
template <class T>
class ExactSum {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "assay: Order::exact and ExactSum are for float and double.");

 public:
  /// The sums that exact_sum returns may also be merged by adding their `words` one by one, as
  /// MPI_SUM does with MPI_INT64_T.
  static constexpr int word_count = detail::ExactWords::count;
  std::int64_t words[word_count] = {};

  KOKKOS_FUNCTION ExactSum& operator+=(T term) { return operator+= <T>(term); }

  /// A number of another type is not rounded to T first.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  KOKKOS_FUNCTION ExactSum& operator+=(Number term) {
    static_assert(sizeof(Number) <= sizeof(double),
                  "assay::ExactSum takes numbers of up to 64 bits. Add this one in parts.");
    if constexpr (std::is_same_v<Number, float>) {
      return add_double(detail::widened(term));
    } else if constexpr (std::is_integral_v<Number> && sizeof(Number) == 8) {
      const Number low = term & Number{0xFFFFFFFF};
      return add_double(static_cast<double>(term - low)).add_double(static_cast<double>(low));
    } else {
      return add_double(static_cast<double>(term));
    }
  }

  KOKKOS_FUNCTION ExactSum& operator+=(const ExactSum& other) {
    for (int place = 0; place < word_count; ++place) words[place] += other.words[place];
    return keep_room();
  }

  /// The true sum, rounded once to nearest, with ties to even. It is NaN if a term was, or if there
  /// were infinities of both signs.
  [[nodiscard]] KOKKOS_FUNCTION T value() const { return detail::rounded_value<T>(words); }

  /// Adds a part of the sum that T may not hold.
  KOKKOS_FUNCTION ExactSum& add_double(double term) {
    detail::split_into_words(term,
                             [this](int place, std::int64_t amount) { words[place] += amount; });
    ++words[detail::ExactWords::load];
    return keep_room();
  }

 private:
  /// Two sums of this load can be added without overflow.
  static constexpr std::int64_t largest_load = 1 << 29;

  KOKKOS_FUNCTION ExactSum& keep_room() {
    if (words[detail::ExactWords::load] > largest_load) detail::normalize(words);
    return *this;
  }
};

}  // namespace assay

/// Lets Kokkos::Sum reduce it.
template <class T>
struct Kokkos::reduction_identity<assay::ExactSum<T>> {
  KOKKOS_FUNCTION static assay::ExactSum<T> sum() { return {}; }
};
