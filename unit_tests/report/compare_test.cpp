// A run against a baseline: what is compared, and what the verdict says.

#include "judged.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

Judged against(std::vector<Row> baseline, std::vector<Row> result, const Criteria& criteria = {}) {
  return compared(run(std::move(baseline), {{"date", "earlier"}}), run(std::move(result)),
                  criteria);
}

std::string against_100(const std::vector<double>& repetitions) {
  const std::string banner = against({steady("a", 100)}, {row("a", repetitions)}).banner;
  return banner.substr(0, banner.find_first_of("(."));
}

TEST(ReportCompare, TheToleranceDecidesBetweenSteadyRuns) {
  EXPECT_EQ(against_100({95, 95, 95}), "PASS: 1 row unchanged");
  EXPECT_EQ(against_100({120, 120, 120}), "PASS: 1 row faster");
  EXPECT_EQ(against_100({94, 94, 94}), "FAIL: 1 row slower ");
  EXPECT_EQ(against_100({0}), "FAIL: 1 row slower ");
}

TEST(ReportCompare, SingleRepetitionsTellOnlyALargeLoss) {
  for (const auto& [rate, status] : {std::pair(99.0, 0), {92.0, 4}, {75.0, 3}})
    EXPECT_EQ(against({row("a", {100})}, {row("a", {rate})}).status, status) << rate;
}

TEST(ReportCompare, OneOutlierNeitherMakesNorHidesASlowdown) {
  EXPECT_EQ(against_100({100, 101, 20, 99, 100}), "PASS: 1 row unchanged");
  EXPECT_EQ(against_100({90, 90.5, 200, 89.5, 90}), "FAIL: 1 row slower ");
  EXPECT_EQ(against_100({90, 90.5, 20, 89.5, 90}), "FAIL: 1 row slower ");
  Row aggregated = steady("a", 0);
  aggregated.rate = summarise_aggregates(90, 100, 22.37, 5);  // Of 90, 90, 90, 90 and 140.
  EXPECT_EQ(against({steady("a", 100)}, {aggregated}).status, 3);
}

TEST(ReportCompare, WhatNoiseCouldHideIsUnsureWithTheCommandThatSettlesIt) {
  const Row noisy = row("f/op/v/t/1", {80, 90, 100, 110, 120});
  for (const double rate : {90.0, 100.0}) {
    const Judged judged = against({noisy}, {steady(noisy.name, rate)});
    EXPECT_EQ(judged.status, 4) << rate;
    EXPECT_THAT(
        judged.banner,
        HasSubstr(
            "run assay_perf_tests --benchmark_filter='^(f/op)(/|$)' --benchmark_repetitions=30"));
    EXPECT_THAT(judged.exports.at("junit"), HasSubstr(R"(failures="0" errors="0" skipped="1")"));
    EXPECT_EQ(against({noisy}, {steady(noisy.name, rate)}, {.strict = true}).status, 3);
  }
  EXPECT_EQ(against({noisy}, {row(noisy.name, {30, 35, 40, 45, 50})}).status, 3);
  EXPECT_EQ(against({noisy}, {steady(noisy.name, 200)}).status, 0);
}

TEST(ReportCompare, ARowsNameMeansNothingToTheShellThatGetsTheCommand) {
  const Row odd = row("a'; rm $HOME", {80, 90, 100, 110, 120});
  EXPECT_THAT(against({odd}, {steady(odd.name, 90)}).banner, HasSubstr("'^(a...rm..HOME)(/|$)'"));
}

/// The verdict where one row of a run has these repetitions, and the others have `noise`.
std::string in_a_run(const std::vector<double>& before, const std::vector<double>& after,
                     Noise noise = {}) {
  noise.repetitions = static_cast<int>(before.size());
  Simulator machine(noise);
  Results baseline = machine.next();
  Results result = machine.next();
  baseline.rows[7].rate = summarise(before);
  result.rows[7].rate = summarise(after);
  return compared(baseline, result).banner;
}

TEST(ReportCompare, RepetitionsThatAgreeByLuckAreAsNoisyAsTheirRun) {
  EXPECT_THAT(in_a_run({100, 100.1, 100}, {94, 94.1, 94}), StartsWith("PASS"));
  EXPECT_NE(against({row("a", {100, 100.1, 93})}, {row("a", {94, 94.1, 101})}).status, 3);
}

TEST(ReportCompare, ARowThatSinksIsUnstable) {
  const std::vector<double> level(5, 100);
  for (const std::vector<double>& repetitions : {std::vector<double>{100, 90, 75, 65, 60},
                                                 {100, 100, 100, 10, 10},
                                                 {70, 80, 100, 120, 130}}) {
    EXPECT_THAT(against_100(repetitions), Not(StartsWith("PASS")));
    std::vector<double> thirty;
    while (thirty.size() < 30) thirty.insert(thirty.end(), repetitions.begin(), repetitions.end());
    EXPECT_EQ(against({row("a", std::vector(30, 100.0))}, {row("a", thirty)}).status, 3);
    EXPECT_THAT(in_a_run(level, repetitions), StartsWith("FAIL: 1 row unstable"));
  }
  EXPECT_THAT(in_a_run(level, {100, 99, 101, 100, 60}), StartsWith("PASS"));
}

TEST(ReportCompare, AFewSteadyRepetitionsCannotShowThatStraysAreRare) {
  EXPECT_EQ(against_100({100, 100, 100, 70, 70}), "UNSURE: 1 row perhaps unstable ");
  EXPECT_EQ(against_100({100, 100, 100, 10, 10}), "FAIL: 1 row unstable ");
}

/// A scan that scatters by 8% on every healthy H200, in GB/s. On the first, all but one agreed.
TEST(ReportCompare, ABaselineThatMayBeSteadyByLuckMakesNoRowUnstable) {
  EXPECT_THAT(in_a_run({2256, 1877, 2272, 2266, 2197, 2234, 2237},
                       {2371, 2003, 2343, 1877, 2064, 1953, 1900, 2106, 2292, 2286, 1973, 1713},
                       {.deviation = 0.03, .is_mixed = true}),
              testing::Not(StartsWith("FAIL")));
}

TEST(ReportCompare, RowsThatAreAllUnstableDoNotExcuseEachOther) {
  Simulator machine({.deviation = 0.01});
  Results result = machine.next();
  for (Row& each : result.rows) each.rate = summarise({100, 100, 100, 10, 10});
  EXPECT_THAT(compared(machine.next(), result).banner, StartsWith("FAIL: 274 rows unstable"));
}

TEST(ReportCompare, AMachineThatSinksFromRoundToRoundIsNotExcusedByItsOwnWander) {
  Simulator machine({.deviation = 0.01});
  Results result = machine.next();
  for (Row& each : result.rows) each.rate = summarise({100, 90, 75, 65, 60});
  EXPECT_THAT(compared(machine.next(), result).banner, StartsWith("FAIL: 274 rows unstable"));
}

TEST(ReportCompare, RowsThatMovedTogetherAreOneLine) {
  Simulator machine({.deviation = 0.02});
  const Results baseline = machine.next();
  const auto failures = [&](const Results& result) {
    const std::string printed = compared(baseline, result).printed;
    return printed.substr(printed.find("Slow, sick or missing\n"));
  };
  EXPECT_THAT(failures(machine.next(0.8)),
              ContainsRegex("Finding\n unknown the whole run -(19|20)[^\n]*\n\nFAIL"));
  EXPECT_THAT(failures(machine.next_with([](std::size_t i) { return i / 40 == 2 ? 0.8 : 1; })),
              ContainsRegex("Finding\n unknown the family f2 -(19|20)[^\n]*\n\nFAIL"));
  EXPECT_THAT(failures(machine.next_with([](std::size_t i) { return i / 4 == 2 ? 0.8 : 1; })),
              ContainsRegex("Finding\n unknown 4 rows of f0/op2 -[^\n]*\n\nFAIL"));
  EXPECT_EQ(compared(baseline, machine.next(0.98)).status, 0);
}

TEST(ReportCompare, GainsInManyRowsDoNotHideALoss) {
  for (const std::size_t rows : {274U, 444U}) {
    Simulator machine({.deviation = 0.005}, rows);
    const Results upgraded = machine.next_with([](std::size_t i) {
      return i < 3 ? 0.7 : i < 170 ? 1.05 + 0.45 * static_cast<double>(i - 3) / 166 : 1;
    });
    EXPECT_THAT(compared(machine.next(), upgraded).banner, StartsWith("FAIL: 3 rows slower"))
        << rows;
  }
}

TEST(ReportCompare, EveryCommandGivesOneAnswerOnTheSameData) {
  for (const double speed : {0.97, 0.93, 0.91, 0.85}) {
    Simulator machine({.deviation = 0.003, .between_runs = 0.004}, 400);
    const auto on_card = [](const char* card, const char* date) {
      return Settings{{"gpu_uuid", card}, {"device_id", "0"}, {"date", date}};
    };
    const Results baseline = machine.next(1, on_card("a", "2026-01-01T00:00:00Z"));
    const Results result = machine.next_with([&](std::size_t i) { return i == 5 ? speed : 1; },
                                             on_card("b", "2026-01-02T00:00:00Z"));
    const Texts findings = compared(baseline, result).findings;
    EXPECT_TRUE(speed > 0.92 || !findings.empty()) << speed;
    EXPECT_EQ(compared(baseline, result, {.only = {"f0/*"}}).findings, findings) << speed;
    EXPECT_EQ(as_a_history({baseline, result}).findings, findings) << speed;
  }
}

TEST(ReportCompare, ABaselineThatCanVouchForNothingIsNamedForWhatItIs) {
  const Results h100 = run({steady("a", 100)}, {{"device", "H100"}, {"device_id", "0"}});
  const Results h200 = run({steady("a", 140)}, {{"device", "H200"}, {"device_id", "0"}});
  const Results host = run({steady("a", 3)}, {{"device", "EPYC"}});
  for (const Results& other : {h200, host}) {
    EXPECT_THAT(compared(h100, other).banner, StartsWith("UNSURE: a baseline of other hardware"));
    EXPECT_THAT(compared(other, h100).failed_hosts, IsEmpty());
  }
  EXPECT_THAT(compared(h100, h200).printed, HasSubstr("+40.0%"));
  EXPECT_THAT(compared(h100, h100).banner, StartsWith("UNSURE: a run held against itself"));
  for (const Row& empty : {unmeasured("a", RowState::skipped, "no GPU"), steady("a", 0)})
    EXPECT_THAT([&] { against({empty}, {steady("a", 1)}); },
                ThrowsMessage<InputError>(HasSubstr("can vouch for nothing")));
}

TEST(ReportCompare, OfQuickRunsOnlyTheValuesAreJudged) {
  for (const Settings& quick :
       {Settings{{"assay_quick", "true"}},
        Settings{{"assay_warnings", "--assay_quick checks results, not speed"}}}) {
    EXPECT_THAT(compared(run({steady("a", 100)}, quick), run({steady("a", 10)}, quick)).banner,
                testing::MatchesRegex("PASS: .*; only values judged"));
    EXPECT_EQ(compared(run({steady("a", 100)}, quick), run({wrong("a")}, quick)).status, 1);
    EXPECT_THROW(compared(run({steady("a", 1)}, quick), run({steady("a", 1)})), InputError);
    EXPECT_EQ(compared(run({steady("a", 100)}), run({steady("a", 100)}, quick)).status, 4)
        << "its speed was asked for";
  }
}

TEST(ReportCompare, NoRowIsLost) {
  Row recounted = steady("unit", 1);
  recounted.unit = Unit::items;
  const Judged judged =
      against({steady("gone", 1), steady("skip", 1), steady("unit", 1), steady("kept", 1)},
              {steady("new", 1), steady("kept", 1), recounted,
               unmeasured("skip", RowState::skipped, "no GPU")});
  EXPECT_EQ(judged.status, 3);
  EXPECT_THAT(judged.findings,
              ElementsAre("missing_row gone", "missing_row skip", "missing_row unit"));
  EXPECT_THAT(judged.printed, HasSubstr("skip missing; skipped: no GPU"));
}

TEST(ReportCompare, WrongComesBeforeSlowerWhereverItIs) {
  EXPECT_EQ(against({steady("a", 9), steady("b", 9)}, {steady("a", 1), wrong("b")}).status, 1);
  EXPECT_EQ(against({steady("a", 9)}, {steady("a", 9), wrong("new")}).status, 1);
  const Judged bad_baseline = compared(run({wrong("a")}, {{"host_name", "n1"}}),
                                       run({steady("a", 9)}, {{"host_name", "n1"}}));
  EXPECT_EQ(bad_baseline.status, 1);
  EXPECT_THAT(bad_baseline.failed_hosts, IsEmpty());
}

TEST(ReportCompare, NeitherRunMayBeIncomplete) {
  const Results whole = run({steady("a", 1)});
  const Results stopped = run({steady("a", 1)}, {{"assay_incomplete", "true"}});
  EXPECT_EQ(compared(whole, stopped).status, 3);
  EXPECT_EQ(compared(stopped, whole).status, 3);
}

TEST(ReportCompare, SaysWhatDiffers) {
  const auto with = [](const char* driver, const char* date, const char* configuration) {
    return run({steady("a", 1)},
               {{"driver", driver}, {"date", date}, {"cpu", "X"}, {"config", configuration}});
  };
  EXPECT_THAT(compared(with("570", "May", "A\n B\nC"), with("580", "June", "A\n D\nC")).printed,
              HasSubstr("What differs between the runs\n Setting Baseline Result\n driver 570 "
                        "580\n config B D\n\n"));
}

TEST(ReportCompare, TellsWhichTestsAndDefectsAnUpgradeFixesAndGains) {
  const TestResults with_defect = tests_of("n1", {"passed", "known_defect", "failed"});
  const TestResults without = tests_of("n1", {"passed", "passed", "passed"});
  EXPECT_THAT(compared(with_defect, without).findings,
              ElementsAre("test_fixed KokkosRange/Cuda.Test2", "defect_fixed deep-tiles"));
  EXPECT_THAT(compared(with_defect, without).banner,
              StartsWith("PASS: 3 tests passed; 1 test fixed; 1 known defect fixed"));
  EXPECT_THAT(compared(without, with_defect).findings,
              ElementsAre("wrong_test KokkosRange/Cuda.Test2", "defect_gained deep-tiles"));
  EXPECT_THAT(compared(with_defect, tests_of("n1", {"passed"})).findings, ElementsAre("few_tests"))
      << "what did not run was not fixed";
  EXPECT_THROW(compared(without, run({steady("a", 1)})), InputError);
}

TEST(ReportCompare, TestsThatNoLongerRunOrRanOnOtherHardwareDoNotPass) {
  const TestResults before = tests_of("n1", {"passed", "passed", "passed"});
  EXPECT_THAT(compared(before, tests_of("n1", {"passed", "passed", "skipped"})).findings,
              ElementsAre("fewer_tests"));
  EXPECT_THAT(compared(before, tests_of("n1", {"passed"})).findings, ElementsAre("few_tests"));
  EXPECT_EQ(compared(before, tests_of("n1", Texts(3, "passed"), R"(, "device_id": "0")")).status,
            4);
}

TEST(ReportCompare, ATestThatAnUpgradeBreaksDrainsNoHost) {
  const TestResults before = tests_of("n1", {"passed"});
  const Judged upgraded =
      compared(before, tests_of("n1", {"failed"}, R"(, "kokkos_version": "6")"));
  EXPECT_EQ(upgraded.status, 1);
  EXPECT_THAT(upgraded.failed_hosts, IsEmpty());
  EXPECT_THAT(compared(before, tests_of("n1", {"failed"})).failed_hosts, ElementsAre("n1"));
  EXPECT_THAT(
      compared(tests_of("n1", {"failed"}), tests_of("n1", {"failed"}, R"(, "kokkos_version": "6")"))
          .failed_hosts,
      ElementsAre("n1"))
      << "it failed before the upgrade too";
}

TEST(ReportCompare, TestsVouchOnlyForTheSameTestsAndOnlyIfTheyEnded) {
  const TestResults before = tests_of("n1", {"passed", "skipped"});
  EXPECT_THAT(compared(before, tests_of("n1", {"skipped", "passed"})).findings,
              ElementsAre("fewer_tests"));
  EXPECT_THAT(
      compared(tests_of("n1", {"passed"}, R"(, "assay_incomplete": "true")"), before).findings,
      ElementsAre(StartsWith("incomplete_baseline")));
}

TEST(ReportTolerances, TheLastMatchingPatternCounts) {
  const Tolerances tolerances({"atomic/*=15", "*/cas_1/*=30%", "2.5"});
  EXPECT_EQ(tolerances.of("stream/set"), 0.025);
  EXPECT_EQ(tolerances.of("atomic/add_1/kokkos"), 0.15);
  EXPECT_EQ(tolerances.of("atomic/cas_1/kokkos"), 0.3);
  EXPECT_EQ(against({steady("a", 100)}, {steady("a", 90)}, tolerating({"a=11"})).status, 0);
}

TEST(ReportTolerances, MistakesAreRefused) {
  for (const char* argument : {"", "abc", "-1", "100", "nan", "2,5", "a=", "no such row=5"})
    EXPECT_THROW(against({steady("a", 1)}, {steady("a", 1)}, tolerating({argument})), InputError)
        << argument;
}

}  // namespace
}  // namespace assay::report::made_up
