#pragma once

// The values of arithmetic types that are worth trying, and checks on values.

#include <cstring>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

#include "support/property/case.hpp"

namespace assay::test {

template <class T>
constexpr std::string_view type_name() {
  constexpr std::string_view integers[2][4] = {{"uint8", "uint16", "uint32", "uint64"},
                                               {"int8", "int16", "int32", "int64"}};
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? "float" : "double";
  return integers[std::is_signed_v<T>][sizeof(T) == 8 ? 3 : sizeof(T) / 2];
}

/// The limits of a type and the values beside zero. None is a NaN, and only the last is subnormal.
template <class T>
std::vector<T> edge_values() {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    return {0,
            1,
            -1,
            Limits::max(),
            Limits::lowest(),
            Limits::infinity(),
            -Limits::infinity(),
            -T{0},
            T{0.5},
            7,
            Limits::min(),
            Limits::denorm_min()};
  } else {
    return {0,
            1,
            T(-1),
            Limits::max(),
            Limits::lowest(),
            Limits::max() / 2 + 1,
            Limits::max() - 1,
            Limits::lowest() + 1,
            2,
            7,
            T(-7)};
  }
}

std::string number_text(long double number, int digits);

/// Other types than the arithmetic ones have a member `text()`.
template <class T>
std::string text_of(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return number_text(value, std::is_integral_v<T> ? 20 : std::numeric_limits<T>::max_digits10);
  } else {
    return value.text();
  }
}

/// Draws one of `edge_values`.
template <class T>
T draw_edge(Case& c, std::string_view argument) {
  const std::vector<T> values = edge_values<T>();
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const T value : values) texts.push_back(text_of(value));
  return values[c.choice(argument, {texts.begin(), texts.end()})];
}

/// Whole numbers from `lowest` to `highest`, at random.
template <class T>
std::vector<T> random_values(Case& c, Index count, Index lowest, Index highest) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(lowest + c.random_below(highest - lowest + 1));
  return values;
}

[[noreturn]] void fail_on_value(std::string_view what, const std::string& actual,
                                const std::string& expected);

template <class T>
bool is_same_value(const T& a, const T& b) {
  // NOLINTNEXTLINE(misc-redundant-expression): a NaN is not equal to itself.
  return a == b || (a != a && b != b);
}

template <class T>
void expect_equal(std::string_view what, const T& actual, const std::type_identity_t<T>& expected) {
  if (!is_same_value(actual, expected)) fail_on_value(what, text_of(actual), text_of(expected));
}

/// For counts and sizes, whose types differ between versions of Kokkos.
void expect_count(std::string_view what, long double actual, long double expected);

[[noreturn]] void fail_on_element(std::string_view what, std::size_t position, std::size_t wrong,
                                  const std::string& actual, const std::string& expected);

template <class T>
void expect_equal(std::string_view what, const std::vector<T>& actual,
                  const std::vector<T>& expected) {
  expect_count("the length of " + std::string(what), actual.size(), expected.size());
  std::size_t first = 0, wrong = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!is_same_value(actual[i], expected[i]) && wrong++ == 0) first = i;
  }
  if (wrong > 0)
    fail_on_element(what, first, wrong, text_of(actual[first]), text_of(expected[first]));
}

}  // namespace assay::test
