#include "support/driver/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "assay/format/exit_status.hpp"

// Since 1.18, GoogleTest reads its shard from the environment once, into two flags. These stand in
// for them in older versions: a name in namespace testing hides one that a using directive brings.
namespace assay::test::absent_flags {
std::int32_t FLAGS_gtest_total_shards;  // NOLINT(readability-identifier-naming)
std::int32_t FLAGS_gtest_shard_index;   // NOLINT(readability-identifier-naming)
}  // namespace assay::test::absent_flags

namespace testing {
using namespace assay::test::absent_flags;  // NOLINT(google-build-using-namespace)
}

namespace assay::test {
namespace {

bool matches_a_test(const std::string& pattern) {
  return std::ranges::any_of(registered_tests(), [&](const testing::TestInfo* test) {
    return fnmatch(pattern.c_str(), full_name(*test).c_str(), FNM_NOESCAPE) == 0;
  });
}

}  // namespace

std::vector<const testing::TestInfo*> registered_tests() {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  std::vector<const testing::TestInfo*> tests;
  for (int position = 0; position < all.total_test_suite_count(); ++position) {
    const testing::TestSuite& suite = *all.GetTestSuite(position);
    for (int i = 0; i < suite.total_test_count(); ++i) tests.push_back(suite.GetTestInfo(i));
  }
  return tests;
}

std::string full_name(const testing::TestInfo& test) {
  return fmt::format("{}.{}", test.test_suite_name(), test.name());
}

void refuse_patterns_without_tests() {
  const std::string filter = GTEST_FLAG_GET(filter);
  std::istringstream patterns(filter.substr(0, filter.find('-')));
  std::vector<std::string> idle;
  for (std::string pattern; std::getline(patterns, pattern, ':');) {
    // A bracket is a plain letter to GoogleTest, and no test's name has one.
    const bool has_bracket = pattern.find('[') != std::string::npos;
    if (!pattern.empty() && (has_bracket || !matches_a_test(pattern))) idle.push_back(pattern);
  }
  if (idle.empty()) return;
  throw format::UsageError(
      fmt::format("--gtest_filter: '{}' matches no test; --gtest_list_tests lists them",
                  fmt::join(idle, "' matches no test, and '")));
}

void select_only(const std::deque<std::string>& tests) {
  GTEST_FLAG_SET(filter, fmt::format("{}", fmt::join(tests, ":")));
  unsetenv("GTEST_TOTAL_SHARDS");
  unsetenv("GTEST_SHARD_INDEX");
  GTEST_FLAG_SET(total_shards, -1);
  GTEST_FLAG_SET(shard_index, -1);
}

}  // namespace assay::test
