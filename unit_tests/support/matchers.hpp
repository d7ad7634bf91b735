#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <stdexcept>
#include <string>

#include "support/views.hpp"

namespace assay::test {

template <class T>
class HoldsMatcher {
 public:
  using is_gtest_matcher = void;

  explicit HoldsMatcher(std::vector<T> expected) : expected_(std::move(expected)) {}

  bool MatchAndExplain(const std::vector<T>& actual, std::ostream* out) const {
    if (actual.size() != expected_.size()) {
      if (out != nullptr) *out << "which has " << actual.size() << " elements";
      return false;
    }
    constexpr std::size_t most_shown = 5;
    std::size_t wrong = 0;
    std::string shown;
    for (std::size_t i = 0; i < actual.size(); ++i) {
      // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is promised.
      if (std::memcmp(&actual[i], &expected_[i], sizeof(T)) == 0 || ++wrong > most_shown) continue;
      shown += "\n  [" + std::to_string(i) + "] is " + print(actual[i]) + ", expected " +
               print(expected_[i]);
    }
    if (out != nullptr && wrong > 0)
      *out << "in which " << wrong << " of " << actual.size() << " differ:" << shown;
    return wrong == 0;
  }

  template <class View>
    requires Kokkos::is_view_v<View>
  bool MatchAndExplain(const View& actual, std::ostream* out) const {
    return MatchAndExplain(to_host(actual), out);
  }

  void DescribeTo(std::ostream* out) const {
    *out << "holds the " << expected_.size() << " expected elements";
  }
  void DescribeNegationTo(std::ostream* out) const { *out << "differs from the expected elements"; }

 private:
  static std::string print(const T& value) {
    if constexpr (std::is_floating_point_v<T>) return (testing::Message() << value).GetString();
    return testing::PrintToString(value);
  }

  std::vector<T> expected_;
};

/// A view or vector has exactly these bits. Tells how many elements differ, and the first few.
template <class T>
HoldsMatcher<T> Holds(std::vector<T> expected) {
  return HoldsMatcher<T>(std::move(expected));
}

/// The message of the std::invalid_argument that `call` throws.
template <class Call>
std::string refusal_of(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "(it was accepted)";
}

}  // namespace assay::test

#define EXPECT_REFUSED(call, message)                                    \
  EXPECT_THAT(assay::test::refusal_of([&] { static_cast<void>(call); }), \
              testing::HasSubstr(message))
