// How rows are timed and validated.

#include <chrono>
#include <thread>
#include <utility>

#include "harness/output/runs.hpp"
#include "whole_run.hpp"

namespace assay::bench {
namespace {

using report::RowState;
using testing::ExitedWithCode;
using namespace std::chrono_literals;

class SuiteDeathTest : public WholeRun {
 protected:
  void expect_only_the_second_of_three_wrong() const {
    for (const auto& results : files()) {
      ASSERT_EQ(results.rows.size(), 3U);
      EXPECT_EQ(results.rows[0].state, RowState::measured);
      EXPECT_EQ(results.rows[1].state, RowState::wrong);
      EXPECT_EQ(results.rows[1].message, "index 5 is 3, expected 4");
      EXPECT_EQ(results.rows[2].state, RowState::measured);
    }
  }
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
      EXPECT_EQ(row.drift, 0.2);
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

TEST_F(SuiteDeathTest, AUsersRowMustBeRightInItsFirstRunToo) {
  int flux = 0;
  int output = 0;
  const Trial reads_too_early{.poison = [&] { output = 0; },
                              .run = [&] { output = std::exchange(flux, 1); },
                              .check = [&] { return output == 1 ? Fault() : Fault("stale"); }};
  EXPECT_EXIT(run({row_of("a", reads_too_early)}, {}, {.checks_warm_up = true}), ExitedWithCode(1),
              "WRONG: stale");
}

/// A variant that adds `step` to a number, which must then be 1. All share one recipe.
Row incrementing(const std::string& name, int step, bool has_reset) {
  static const Inputs<int> zero = made_from<int>(0);
  Row row = right_row(name);
  row.prepare = [=](DataCache& cache) {
    int& number = cache.get(zero, "operation", 1);
    Trial trial{.poison = {},
                .run = [&number, step] { number += step; },
                .check = [&number] { return number == 1 ? Fault() : wrong_value(0, number, 1); }};
    if (has_reset) trial.reset = [&number, start = number] { number = start; };
    return trial;
  };
  return row;
}

TEST_F(SuiteDeathTest, AVariantIsNotBlamedForWhatAnEarlierOneDidToTheirData) {
  EXPECT_EXIT(run({incrementing("right", 1, true), incrementing("right_again", 1, true),
                   incrementing("wrong", 5, false), incrementing("right_after_it", 1, true)}),
              ExitedWithCode(1), "WRONG");
  const report::Results results = files()[0];
  ASSERT_EQ(results.rows.size(), 4U);
  for (const report::Row& row : results.rows) {
    EXPECT_EQ(row.state, row.name == "wrong" ? RowState::wrong : RowState::measured) << row.name;
  }
}

TEST_F(SuiteDeathTest, ATrialThatRunsOrChecksNothingIsRefused) {
  const auto passes = [] { return Fault(); };
  EXPECT_EXIT(run({row_of("idle", {.poison = {}, .run = {}, .check = passes})}), ExitedWithCode(2),
              "idle: its trial needs a run");
  std::filesystem::remove(rank_file());
  EXPECT_EXIT(run({row_of("blind", {.poison = {}, .run = [] {}, .check = {}})}), ExitedWithCode(2),
              "blind: its trial needs a check");
}

TEST_F(SuiteDeathTest, ARowThatThrowsIsWrong) {
  const Trial throwing{.poison = {},
                       .run = [] { throw std::runtime_error("launch failed"); },
                       .check = [] { return Fault(); }};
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

// However busy the machine, the timed span lies between the end of the reset and the check.
TEST_F(SuiteDeathTest, TimeLeavesOutTheReset) {
  std::chrono::steady_clock::time_point reset_ended;
  const auto reset = [&] {
    std::this_thread::sleep_for(20ms);
    reset_ended = std::chrono::steady_clock::now();
  };
  const auto check = [&] {
    const std::chrono::nanoseconds span = std::chrono::steady_clock::now() - reset_ended;
    folder_.write("nanoseconds", std::to_string(span.count()));
    return Fault();
  };
  const Row row = row_of("a", {.poison = {}, .run = [] {}, .check = check, .reset = reset});
  EXPECT_EXIT(run({row}, {"--benchmark_repetitions=1"}), ExitedWithCode(0), "PASS");
  EXPECT_LE(files()[0].rows.at(0).seconds,
            1e-9 * std::stod(text_of(folder_.path() / "nanoseconds")));
}

// Runs this short are mostly the cost of reading a clock, on which no two clocks agree.
TEST_F(SuiteDeathTest, PlainBenchmarksAreRunAfterTheRowsButRefusedInTurns) {
  const auto with_a_plain_one = [&] {
    benchmark::RegisterBenchmark("plain", [](benchmark::State& state) {
      while (state.KeepRunning()) benchmark::ClobberMemory();
    });
    refuse_foreign_benchmarks();
  };
  const auto refused_and_then_run = [&] {
    try {
      with_a_plain_one();
    } catch (const UsageError& error) {
      std::cerr << error.what();
      run({right_row("a/b/c/d/1")});
    }
  };
  EXPECT_EXIT(refused_and_then_run(), testing::ExitedWithCode(0), "can time only Assay's rows");
  EXPECT_EQ(results_in(out()).rows.back().name, "plain");
}

TEST_F(SuiteDeathTest, RateTimesTimeIsTheWork) {
  const Trial reset_each_time{
      .poison = {}, .run = [] {}, .check = [] { return Fault(); }, .reset = [] {}};
  EXPECT_EXIT(run({right_row("a"), row_of("b", reset_each_time)}, {"--benchmark_min_time=1e-5"}),
              ExitedWithCode(0), "PASS");
  const report::Results results = files()[0];
  ASSERT_EQ(results.rows.size(), 2U);
  for (const report::Row& row : results.rows) EXPECT_NEAR(row.rate.median * row.seconds, 1e6, 1e-3);
}

TEST_F(SuiteDeathTest, ARowMayThrowBeforeTheLoopOfALateRepetition) {
  int calls = 0;
  const auto poison = [&] {
    if (++calls == 3) throw std::runtime_error("device lost");
  };
  const Trial late{.poison = poison, .run = [] {}, .check = [] { return Fault(); }};
  // The round in which it throws depends on whether other work has spoiled an earlier timing.
  EXPECT_EXIT(run({row_of("late", late)}), ExitedWithCode(1), "late WRONG: device lost");
}

/// Variants of one operation on one recipe, which write what happens to them into `events`.
Rows variants_telling(std::string& events) {
  static const Inputs<int> recipe = made_from<int>(0);
  Rows rows;
  for (const char variant : {'a', 'b'}) {
    Row& row = rows.emplace_back(right_row(std::string("f/op/") + variant + "/t/1"));
    row.prepare = [&events, variant](DataCache& cache) {
      if (cache.get(recipe, "op", 1)++ == 0) events += '|';
      return Trial{.poison = {},
                   .run = [] {},
                   .check = [&events, variant] { return events += variant, Fault(); }};
    };
  }
  return rows;
}

TEST_F(SuiteDeathTest, VariantsTakeTurnsAndEachRepetitionHasFreshArrays) {
  std::string events;
  Rows rows = variants_telling(events);
  rows.push_back(right_row("last", [&] { folder_.write("events", events); }));
  EXPECT_EXIT(run(rows, {"--benchmark_repetitions=3", "--benchmark_min_time=0"}), ExitedWithCode(0),
              "PASS");
  EXPECT_THAT(text_of(folder_.path() / "events"),
              testing::ContainsRegex("^[|]a+b[ab]*[|]a+b[ab]*[|]a+b"));
  EXPECT_EQ(files()[0].rows.at(0).rate.repetitions, 3U);
}

TEST_F(SuiteDeathTest, LackOfMemoryIsExitTwoAndKeepsTheFinishedRows) {
  EXPECT_EXIT(run({right_row("done"), right_row("large", [] { throw std::bad_alloc(); })}),
              ExitedWithCode(2), "large ran out of memory");
  expect_incomplete_with_only("done");
}

TEST_F(SuiteDeathTest, LackOfMemoryDoesNotHideAWrongRow) {
  const auto as_kokkos_4_3 = [] {
    throw std::runtime_error("Kokkos failed to allocate memory for label \"a\".");
  };
  EXPECT_EXIT(run({wrong_row("bad", 1), right_row("large", as_kokkos_4_3)}), ExitedWithCode(1),
              "large ran out of memory");
  expect_incomplete_with_only("bad");
}

}  // namespace
}  // namespace assay::bench
