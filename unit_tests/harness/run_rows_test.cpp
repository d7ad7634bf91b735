// Whole runs of made-up rows, each in a process of its own.

#include "harness/run_rows.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <iostream>
#include <thread>

#include "assay/format/result_file.hpp"
#include "assay/testing/launcher.hpp"
#include "input/read_results.hpp"
#include "support/scratch_folder.hpp"

namespace assay::bench {
namespace {

using format::ResultFile;
using report::RowState;
using testing::ExitedWithCode;
using namespace std::chrono_literals;

Row row_of(const std::string& name, const Trial& trial) {
  return {.name = name,
          .traits = {.unit = format::Unit::bytes},
          .work = 1e6,
          .prepare = [trial](DataCache& /*cache*/) { return trial; }};
}

Row right_row(const std::string& name) {
  return row_of(name, {.poison = {}, .run = [] {}, .check = [] { return Fault(); }});
}

/// Its check fails only the `when`th time.
Row wrong_row(const std::string& name, int when) {
  const auto check = [when, checks = 0]() mutable {
    return ++checks == when ? Fault(wrong_value(5, 3, 4)) : Fault();
  };
  return row_of(name, {.poison = {}, .run = [] {}, .check = check});
}

class SuiteDeathTest : public testing::Test {
 protected:
  /// The format's number makes the report read the rows' traits.
  static Machine with_context(Machine machine) {
    machine.context[format::key::format] = format::current_format;
    return machine;
  }

  [[noreturn]] void run(const Rows& rows, std::vector<std::string> flags = {},
                        const Machine& machine = {}) const {
    flags.insert(flags.begin(), {"suite", "--benchmark_min_time=0",
                                 "--benchmark_out=" + (folder_.path() / "out").string(),
                                 "--assay_out_dir=" + folder_.path().string()});
    const auto options = parse_options(static_cast<int>(flags.size()), as_argv(flags).data());
    std::cout.rdbuf(std::cerr.rdbuf());
    std::_Exit(run_rows(*options, with_context(machine), rows));
  }

  /// What --benchmark_out and --assay_out_dir wrote.
  [[nodiscard]] std::vector<report::Results> files() const {
    const std::string own = suite::host_and_rank() + ".json";
    return {report::read_results(folder_.path() / "out"),
            report::read_results(folder_.path() / own)};
  }

  void expect_only_the_second_of_three_wrong() const {
    for (const auto& results : files()) {
      ASSERT_EQ(results.rows.size(), 3U);
      EXPECT_EQ(results.rows[0].state, RowState::measured);
      EXPECT_EQ(results.rows[1].state, RowState::wrong);
      EXPECT_EQ(results.rows[1].message, "index 5 is 3, expected 4");
      EXPECT_EQ(results.rows[2].state, RowState::measured);
    }
  }

  test::ScratchFolder folder_;
};

TEST_F(SuiteDeathTest, OneWrongRowAmongRightOnesIsExitOneAndInTheFile) {
  EXPECT_EXIT(run({right_row("a"), wrong_row("add", 1), right_row("exchange")}), ExitedWithCode(1),
              "add +WRONG: index 5");
  expect_only_the_second_of_three_wrong();
}

TEST_F(SuiteDeathTest, ALateFaultShowsEvenIfOnlyAggregatesAreReported) {
  EXPECT_EXIT(run({right_row("a"), wrong_row("b", 8), right_row("c")},
                  {"--benchmark_repetitions=8", "--benchmark_report_aggregates_only"}),
              ExitedWithCode(1), "WRONG");
  expect_only_the_second_of_three_wrong();
}

TEST_F(SuiteDeathTest, WhatARowDeclaresIsInTheFileEvenIfItIsWrong) {
  Rows rows{right_row("a"), wrong_row("b", 1)};
  for (Row& row : rows) row.traits = {format::Role::native, format::Unit::items, 0.2};
  EXPECT_EXIT(run(rows, {"--benchmark_report_aggregates_only"}), ExitedWithCode(1), "WRONG");
  for (const auto& results : files()) {
    ASSERT_EQ(results.rows.size(), 2U);
    for (const report::Row& row : results.rows) {
      EXPECT_EQ(row.role, format::Role::native);
      EXPECT_EQ(row.unit, format::Unit::items);
      EXPECT_EQ(row.rate.drift, 0.2);
    }
  }
}

TEST_F(SuiteDeathTest, OnlyTheTimedRunsCanMakeTheOutputRight) {
  int output = 0;
  int runs = 0;
  const Trial only_once{.poison = [&] { output = 0; },
                        .run = [&] { output += runs++ == 0 ? 1 : 0; },
                        .check = [&] { return output == 1 ? Fault() : Fault("unwritten"); }};
  EXPECT_EXIT(run({row_of("lazy", only_once)}, {"--benchmark_repetitions=1"}), ExitedWithCode(1),
              "unwritten");
}

TEST_F(SuiteDeathTest, ARowThatThrowsIsWrong) {
  const Trial throwing{
      .poison = {}, .run = [] { throw std::runtime_error("launch failed"); }, .check = {}};
  EXPECT_EXIT(run({row_of("throws", throwing), right_row("b")}), ExitedWithCode(1),
              "WRONG: launch failed.*2/2");
}

// Sleeps only ever run over, so these bounds hold on a busy machine too.
TEST_F(SuiteDeathTest, TimeIncludesTheFenceAndPeakIsAShareOfTheRate) {
  const Machine slow_fence{.peak_bytes_per_second = 4e9,
                           .fence = [] { std::this_thread::sleep_for(2ms); }};
  EXPECT_EXIT(run({right_row("a/b/c/d/1")}, {}, slow_fence), ExitedWithCode(0), "PASS");
  const report::Row row = files()[1].rows.at(0);
  EXPECT_EQ(row.name, "a/b/c/d/1");
  EXPECT_LE(row.rate.median, 1e6 / 2e-3);
  EXPECT_NEAR(row.peak_fraction.value_or(-1), row.rate.median / 4e9, 1e-9);
}

TEST_F(SuiteDeathTest, TimeLeavesOutTheReset) {
  Row row = row_of("a", {.poison = {},
                         .run = [] {},
                         .check = [] { return Fault(); },
                         .reset = [] { std::this_thread::sleep_for(100ms); }});
  EXPECT_EXIT(run({row}, {"--benchmark_repetitions=3"}), ExitedWithCode(0), "PASS");
  EXPECT_GT(files()[0].rows.at(0).rate.median, 1e6 / 100e-3);
}

TEST_F(SuiteDeathTest, SigtermLeavesTheFinishedRowsMarkedIncomplete) {
  const auto stop = [] {
    kill(getpid(), SIGTERM);
    std::this_thread::sleep_for(60s);
  };
  EXPECT_EXIT(run({right_row("done"), row_of("stuck", {.poison = {}, .run = stop, .check = {}})}),
              testing::KilledBySignal(SIGTERM), "the finished rows are in");
  for (const auto& results : files()) {
    EXPECT_TRUE(results.incomplete());
    ASSERT_EQ(results.rows.size(), 1U);
    EXPECT_EQ(results.rows[0].name, "done");
  }
}

TEST(ResultFile, AppearsOnlyWhenWrittenAndReplacesNothing) {
  const test::ScratchFolder folder;
  const ResultFile first(folder.path() / "new", "node-0"), racing(folder.path() / "new", "node-0");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path() / "new"));
  const auto path = first.write("first");
  EXPECT_EQ(path.filename(), "node-0.json");
  EXPECT_EQ(racing.write("the second").filename(), "node-0.2.json");
  EXPECT_EQ(std::filesystem::file_size(path), 5U);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path() / "new"), {}), 2);
  EXPECT_THROW(ResultFile(folder.path() / "new", "node-0"), UsageError);
  EXPECT_THROW(ResultFile(path / "below a file", "node-0"), UsageError);
}

}  // namespace
}  // namespace assay::bench
