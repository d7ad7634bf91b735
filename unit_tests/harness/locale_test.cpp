// A program with rows of its own may set any global locale, at any time.

#include <locale>

#include "whole_run.hpp"

namespace assay::bench {
namespace {

/// Writes 8.388.608,5.
struct GermanNumbers : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

void group_digits() { std::locale::global(std::locale(std::locale::classic(), new GermanNumbers)); }

void require_grouped_digits() {
  std::ostringstream text;
  text << 1000;
  if (text.str() != "1.000") throw std::runtime_error("the row has lost its program's locale");
}

class LocaleDeathTest : public WholeRun {
 protected:
  void expect_valid_files() const {
    for (const auto& results : files()) {
      ASSERT_EQ(results.rows.size(), 1U);
      EXPECT_NEAR(results.rows[0].rate.median * results.rows[0].seconds, 1e6, 1e-3);
    }
  }
};

TEST_F(LocaleDeathTest, OneThatIsSetBeforeTheRunServesTheRowsButNotTheFiles) {
  EXPECT_EXIT((group_digits(),
               run({right_row("a", require_grouped_digits)}, {"--benchmark_min_time=0.001"})),
              testing::ExitedWithCode(0), "PASS");
  expect_valid_files();
}

TEST_F(LocaleDeathTest, OneThatARowSetsDoesNotReachTheFiles) {
  EXPECT_EXIT(run({right_row("a", group_digits)}), testing::ExitedWithCode(0), "PASS");
  expect_valid_files();
}

}  // namespace
}  // namespace assay::bench
