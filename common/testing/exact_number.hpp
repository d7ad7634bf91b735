#pragma once

// Numbers as the host judges and prints them.

#include <string>
#include <type_traits>

#include "assay/testing/tolerance.hpp"

namespace assay::suite {

/// It holds every double and every integer of 64 bits without rounding.
using ExactNumber = long double;

template <class T>
ExactNumber as_exact_number(const T& value) {
  static_assert(std::is_same_v<T, ExactNumber> || std::is_class_v<T> || sizeof(T) <= 8,
                "assay: this number is too wide to be checked. Write its halves to a view, and "
                "check that with writes().");
  if constexpr (std::is_constructible_v<ExactNumber, T> || std::is_enum_v<T>) {
    return static_cast<ExactNumber>(value);
  } else {
    static_assert(std::is_constructible_v<double, T>,
                  "assay: a variant returns one number, or nothing. Leave any other result in the "
                  "operation's data, and check it with writes().");
    return static_cast<double>(value);
  }
}

/// NaN is within no tolerance of anything, and an infinity only of itself.
bool is_within(const Tolerance& tolerance, ExactNumber value, ExactNumber expected);

/// With all the digits that tell it from its neighbours.
std::string to_text(ExactNumber number);

}  // namespace assay::suite
