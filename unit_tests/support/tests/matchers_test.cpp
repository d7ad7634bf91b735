#include "support/matchers.hpp"

#include <limits>

namespace assay::test {
namespace {

using testing::HasSubstr;
using testing::Not;

template <class Actual>
std::string explanation(const Actual& actual, const std::vector<double>& expected) {
  testing::StringMatchResultListener listener;
  return testing::ExplainMatchResult(Holds(expected), actual, &listener) ? "match" : listener.str();
}

TEST(HoldsMatcher, CountsDifferencesAndShowsTheFirstFive) {
  const std::vector<double> expected(20, 1.0);
  EXPECT_EQ(explanation(expected, expected), "match");
  const std::string text =
      explanation(tabulate<double>(20, [](auto i) { return i < 13 ? 1 : 2; }), expected);
  EXPECT_THAT(text, HasSubstr("7 of 20 differ"));
  EXPECT_THAT(text, HasSubstr("[13] is 2, expected 1"));
  EXPECT_THAT(text, HasSubstr("[17]"));
  EXPECT_THAT(text, Not(HasSubstr("[18]")));
}

TEST(HoldsMatcher, SeesLengthNanSignOfZeroAndTheLastBit) {
  EXPECT_EQ(explanation(std::vector{1.0}, {1.0, 2.0}), "which has 1 elements");
  EXPECT_THAT(explanation(std::vector{std::numeric_limits<double>::quiet_NaN()}, {1.0}),
              HasSubstr("1 of 1"));
  EXPECT_THAT(explanation(std::vector{-0.0}, {0.0}), HasSubstr("1 of 1"));
  EXPECT_THAT(explanation(std::vector{std::nextafter(1.0, 2.0)}, {1.0}),
              HasSubstr("1.0000000000000002"));
}

TEST(HoldsMatcher, ReadsViews) {
  const auto view = to_device<Kokkos::DefaultExecutionSpace>(std::vector{1.0, 2.0, 3.0});
  EXPECT_EQ(explanation(view, {1.0, 2.0, 3.0}), "match");
  EXPECT_THAT(explanation(view, {1.0, 2.0, 4.0}), HasSubstr("[2] is 3, expected 4"));
}

}  // namespace
}  // namespace assay::test
