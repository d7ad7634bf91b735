#include <gmock/gmock.h>

#include "commands/commands.hpp"
#include "judge/compare.hpp"
#include "judge/show.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(ReportUnits, RatesHaveThreeDigits) {
  EXPECT_EQ(format_rate(4.224e12, Unit::bytes), "4.22 TB/s");
  EXPECT_EQ(format_rate(999.6e9, Unit::bytes), "1.00 TB/s");
  EXPECT_EQ(format_rate(24e9, Unit::bytes), "24.0 GB/s");
  EXPECT_EQ(format_rate(526e6, Unit::items), "526 M/s");
  EXPECT_EQ(format_rate(8e4, Unit::iterations), "12.5 us");
}

TEST(ReportShow, RatiosCompareVariantsOfOneTypeAndSize) {
  Row fast = steady("reduce/sum/fast/double/100000", 40e9);
  fast.peak_fraction = 0.8;
  const Report report = show_report(run(
      {steady("reduce/sum/kokkos/double/1000", 1e9), steady("reduce/sum/native/double/1000", 1e9),
       steady("reduce/sum/fast/double/1000", 90e9), steady("reduce/sum/fast/float/100000", 7e9),
       steady("reduce/sum/serial/double/500", 1e9), steady("reduce/sum/kokkos/double/100000", 16e9),
       steady("reduce/sum/native/double/100000", 32e9), fast}));
  EXPECT_THAT(printed(report),
              HasSubstr("reduce/sum fast/double/1e5 40.0 GB/s 80% 0.50x 2.50x 1.25x 8 ok\n"));
  EXPECT_EQ(report.verdict(), "PASS: 8 rows validated");
}

TEST(ReportShow, WrongRowsComeLastWithTheirMessages) {
  std::ostringstream out;
  const Results results = run({wrong("scan/max/tuned/int64/10"),
                               steady("scan/max/kokkos/int64/10", 1), steady("odd name", 2)},
                              {{"assay_warnings", "Bind threads.\nUse Release."}});
  EXPECT_EQ(show(results, out), exit_wrong);
  EXPECT_THAT(out.str(), HasSubstr("1 WRONG\n"));
  EXPECT_THAT(out.str(), HasSubstr("odd name"));
  EXPECT_THAT(out.str(), HasSubstr("  Bind threads.\n  Use Release.\n"));
  EXPECT_THAT(out.str(), EndsWith("scan/max/tuned/int64/10  index 7 is 1, expected 2\n\n"
                                  "FAIL: 1 of 3 rows WRONG; 2 rows validated\n"));
}

TEST(ReportShow, AnIncompleteRunNeverPasses) {
  const Context stopped{{"assay_incomplete", "true"}};
  EXPECT_EQ(show_report(run({steady("a", 1)}, stopped)).status, exit_slower);
  EXPECT_EQ(show_report(run({wrong("a")}, stopped)).status, exit_wrong);
  EXPECT_EQ(show_report(parse_results(json({}, R"("assay_incomplete": "true")"), "")).status,
            exit_slower);
}

Report against(std::vector<Row> baseline, std::vector<Row> result,
               const std::vector<std::string>& tolerances = {}) {
  return compare_report(run(std::move(baseline)), run(std::move(result)), {Tolerances(tolerances)});
}

std::string verdict_against_100(std::vector<double> repetitions) {
  return against({steady("a", 100)}, {row("a", std::move(repetitions))}).verdict();
}

TEST(ReportCompare, TheToleranceDecides) {
  EXPECT_EQ(verdict_against_100({96}), "PASS: 1 row unchanged");
  EXPECT_EQ(verdict_against_100({95}), "PASS: 1 row unchanged");
  EXPECT_EQ(verdict_against_100({120}), "PASS: 1 row faster");
  EXPECT_EQ(verdict_against_100({94}), "FAIL: 1 row slower");
  EXPECT_EQ(verdict_against_100({0}), "FAIL: 1 row slower");
  EXPECT_EQ(against({steady("a", 100)}, {steady("a", 94)}).status, exit_slower);
}

TEST(ReportCompare, OneOutlierNeitherMakesNorHidesASlowdown) {
  EXPECT_EQ(verdict_against_100({100, 101, 20, 99, 100}), "PASS: 1 row unchanged");
  EXPECT_EQ(verdict_against_100({90, 90.5, 200, 89.5, 90}), "FAIL: 1 row slower");
  EXPECT_EQ(verdict_against_100({90, 90.5, 20, 89.5, 90}), "FAIL: 1 row slower");
  EXPECT_EQ(verdict_against_100({100, 99, 101, 100, 60}), "PASS: 1 row unchanged");
  Row aggregated = steady("a", 0);
  aggregated.rate = summarise_aggregates(90, 100, 22.37, 5);  // Of 90, 90, 90, 90 and 140.
  EXPECT_EQ(against({steady("a", 100)}, {aggregated}).verdict(), "FAIL: 1 row slower");
}

TEST(ReportCompare, ANoisyBaselineExcusesASmallLossButNoHugeOne) {
  const Results baseline = run({row("a", {80, 90, 100, 110, 120})});
  const Report noisy = compare_report(baseline, run({steady("a", 90)}));
  EXPECT_EQ(noisy.verdict(), "PASS: 1 row too noisy to tell");
  EXPECT_THAT(printed(noisy), HasSubstr("--benchmark_repetitions"));
  EXPECT_EQ(compare_report(baseline, run({steady("a", 90)}), {.strict = true}).status, exit_slower);
  EXPECT_EQ(compare_report(baseline, run({row("a", {30, 40, 55, 70, 80})})).verdict(),
            "FAIL: 1 row slower");
}

/// The verdict where one row of a run with 3% of noise has these repetitions.
std::string verdict_in_a_run(const std::vector<double>& before, const std::vector<double>& after) {
  Simulator machine({.repetitions = static_cast<int>(before.size())});
  Results baseline = machine.next();
  Results result = machine.next();
  baseline.rows[7].rate = summarise(before);
  result.rows[7].rate = summarise(after);
  return compare_report(baseline, result).verdict();
}

TEST(ReportCompare, RepetitionsThatAgreeByLuckAreAsNoisyAsTheirRun) {
  EXPECT_THAT(verdict_in_a_run({100, 100.1, 93}, {94, 94.1, 101}), StartsWith("PASS"));
  EXPECT_THAT(against({row("a", {100, 100.1, 93})}, {row("a", {94, 94.1, 101})}).verdict(),
              StartsWith("PASS"));
}

TEST(ReportCompare, ARowThatSinksOrScattersIsUnstable) {
  const std::vector<double> level(5, 100);
  for (const std::vector<double>& repetitions : {std::vector<double>{100, 90, 75, 65, 60},
                                                 {100, 100, 100, 10, 10},
                                                 {70, 80, 100, 120, 130}}) {
    EXPECT_EQ(verdict_against_100(repetitions), "FAIL: 1 row unstable");
    EXPECT_THAT(verdict_in_a_run(level, repetitions), StartsWith("FAIL: 1 row unstable"));
  }
  EXPECT_THAT(verdict_in_a_run(level, {100, 99, 101, 100, 60}), StartsWith("PASS"));
  EXPECT_EQ(verdict_against_100({100, 100, 100, 150, 150}), "PASS: 1 row unchanged");
  EXPECT_EQ(against({steady("a", 100)}, {row("a", {100, 90, 75, 65, 60})}).status, exit_slower);
}

TEST(ReportCompare, RowsThatAreAllUnstableDoNotExcuseEachOther) {
  Simulator machine({.deviation = 0.01});
  Results result = machine.next();
  for (Row& each : result.rows) each.rate = summarise({100, 100, 100, 10, 10});
  EXPECT_EQ(compare_report(machine.next(), result).verdict(), "FAIL: 274 rows unstable");
}

TEST(ReportCompare, NamesTheFamilyOrTheRunThatShifted) {
  Simulator machine({.deviation = 0.05});
  const Results baseline = machine.next();
  EXPECT_THAT(compare_report(baseline, machine.next(0.92)).verdict(),
              StartsWith("FAIL: the whole run is "));
  const Results one_family =
      machine.next_with([](std::size_t i) { return i / 40 == 2 ? 0.91 : 1; });
  EXPECT_THAT(compare_report(baseline, one_family).verdict(),
              StartsWith("FAIL: the family f2 is "));
  EXPECT_EQ(compare_report(baseline, machine.next(0.98)).status, exit_ok);
}

TEST(ReportCompare, ABaselineWithoutRatesCanVouchForNothing) {
  for (const Row& empty : {unmeasured("a", RowState::skipped, "no GPU"), steady("a", 0)}) {
    EXPECT_THAT([&] { against({empty}, {steady("a", 1)}); },
                testing::ThrowsMessage<InputError>(HasSubstr("can vouch for nothing")));
  }
  EXPECT_THROW(against({steady("a", 0), steady("b", 1)}, {steady("a", 1), steady("b", 1)}),
               InputError);
}

constexpr std::string_view gpu = R"("assay_format": "1", "device_id": "0000:00:06.0")";
constexpr std::string_view host = R"("assay_format": "1")";
constexpr std::string_view excused = "PASS: 1 row drifted";
constexpr std::string_view slower = "FAIL: 1 row slower";

/// One row of `operation`, which took `before` microseconds and now takes `after`.
Report retimed(std::string_view context, std::string_view operation, double before, double after,
               const Criteria& criteria = {}) {
  const auto taking = [&](double microseconds) {
    const std::string entry = fmt::format(
        R"("name": "{}/v/double/1", "real_time": {}, "time_unit": "us", "items_per_second": {})",
        operation, microseconds, 1e11 / microseconds);
    return parse_results(json({entry}, context), "run.json");
  };
  return compare_report(taking(before), taking(after), criteria);
}

Report losing(std::string_view context, std::string_view operation, double percent,
              const Criteria& criteria = {}) {
  return retimed(context, operation, 1000, 1000 / (1 - percent / 100), criteria);
}

TEST(ReportDrift, OfALaunchExcusesOnlyShortGpuRows) {
  EXPECT_EQ(retimed(gpu, "f/op", 10, 12.4).verdict(), excused);
  EXPECT_EQ(retimed(gpu, "f/op", 11.4, 10.5).verdict(), "PASS: 1 row unchanged");
  EXPECT_EQ(retimed(gpu, "f/op", 10, 12.6).verdict(), slower);
  EXPECT_EQ(retimed(gpu, "f/op", 100, 106).verdict(), slower);
  EXPECT_EQ(retimed(gpu, "f/op", 1, 1.1).verdict(), slower);
  EXPECT_EQ(retimed(host, "f/op", 10, 11).verdict(), slower);
}

TEST(ReportDrift, OfTheAtomicsExcusesOnlyAGpusRowsThatDependOnPlacement) {
  for (const char* operation : {"atomic/cas_1", "atomic/add_32", "atomic/max_1"}) {
    EXPECT_EQ(losing(gpu, operation, 14, {.strict = true}).verdict(), excused) << operation;
    EXPECT_EQ(losing(gpu, operation, 16).verdict(), slower) << operation;
    EXPECT_EQ(losing(host, operation, 60).verdict(), "PASS: 1 row shown only; not judged");
  }
  EXPECT_EQ(losing(host, "atomic/add_n", 7).verdict(), slower);
  EXPECT_EQ(losing(gpu, "atomic/add_1", 7).verdict(), slower);
  EXPECT_THAT(printed(losing(gpu, "atomic/cas_1", 10)), HasSubstr("can drift by 15%"));
  EXPECT_THAT(printed(losing(gpu, "atomic/cas_1", 1)), Not(HasSubstr("drift")));
}

TEST(ReportDrift, OfAPlainSumExcusesWhatHealthyCardsDifferBy) {
  const auto verdict_on = [](const char* name, double rate) {
    const Context on_a_gpu{{"device_id", "0"}};
    return compare_report(run({steady(name, 100)}, on_a_gpu), run({steady(name, rate)}, on_a_gpu))
        .verdict();
  };
  EXPECT_EQ(verdict_on("stream/dot/kokkos/double/100000000", 94.8), excused);
  EXPECT_EQ(verdict_on("stream/dot/kokkos/double/100000000", 89), slower);
  EXPECT_EQ(verdict_on("stream/dot/tuned/double/100000000", 94.8), slower);
}

TEST(ReportNeighbours, AreShownButJudgedOnlyIfAToleranceNamesThem) {
  for (const char* operation : {"migrate/to_device", "migrate/to_host", "migrate/resident_host"}) {
    EXPECT_EQ(losing(gpu, operation, 60).verdict(), "PASS: 1 row shown only; not judged");
    EXPECT_THAT(printed(losing(gpu, operation, 60)), HasSubstr("-60.0%"));
    EXPECT_EQ(losing(gpu, operation, 60, {.strict = true}).status, exit_slower);
    EXPECT_EQ(losing(gpu, operation, 60, {Tolerances({"migrate/*=50"})}).verdict(), slower);
    EXPECT_EQ(losing(host, operation, 7).verdict(), slower) << operation;
  }
  EXPECT_EQ(losing(gpu, "migrate/resident_device", 7).verdict(), slower);
}

TEST(ReportCompare, NoRowIsLost) {
  Row recounted = steady("unit", 1);
  recounted.unit = Unit::items;
  const Report report =
      against({steady("gone", 1), steady("skip", 1), steady("unit", 1), steady("kept", 1)},
              {steady("new", 1), steady("kept", 1), recounted,
               unmeasured("skip", RowState::skipped, "no GPU")});
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_EQ(report.headline(), "3 rows missing; 1 row unchanged; 1 row new");
  EXPECT_THAT(printed(report), HasSubstr("gone not in the result"));
}

TEST(ReportCompare, WrongComesBeforeSlowerWhereverItIs) {
  EXPECT_EQ(against({steady("a", 9), steady("b", 9)}, {steady("a", 1), wrong("b")}).status,
            exit_wrong);
  EXPECT_EQ(against({steady("a", 9)}, {steady("a", 9), wrong("new")}).status, exit_wrong);
  EXPECT_EQ(against({wrong("a")}, {steady("a", 9)}).status, exit_wrong);
}

TEST(ReportCompare, NeitherRunMayBeIncomplete) {
  const Results whole = run({steady("a", 1)});
  const Results stopped = run({steady("a", 1)}, {{"assay_incomplete", "true"}});
  EXPECT_EQ(compare_report(whole, stopped).status, exit_slower);
  EXPECT_EQ(compare_report(stopped, whole).status, exit_slower);
}

TEST(ReportCompare, LeadsWithWhatDiffers) {
  const auto with = [](const char* driver, const char* date, const char* configuration) {
    return run({steady("a", 1)},
               {{"driver", driver}, {"date", date}, {"cpu", "X"}, {"config", configuration}});
  };
  const Report report =
      compare_report(with("570", "May", "A\n B\nC"), with("580", "June", "A\n D\nC"));
  EXPECT_THAT(printed(report), HasSubstr("tolerance 5%\n\nWhat differs between the runs\n Setting "
                                         "Baseline Result\n driver 570 580\n config B D\n\n"));
}

TEST(ReportTolerances, TheLastMatchingPatternCounts) {
  const Tolerances tolerances({"atomic/*=15", "*/cas_1/*=30%", "2.5"});
  EXPECT_EQ(tolerances.of("stream/set"), 0.025);
  EXPECT_EQ(tolerances.of("atomic/add_1/kokkos"), 0.15);
  EXPECT_EQ(tolerances.of("atomic/cas_1/kokkos"), 0.3);
  EXPECT_EQ(against({steady("a", 100)}, {steady("a", 90)}, {"a=11"}).status, exit_ok);
}

TEST(ReportTolerances, MistakesAreRefused) {
  for (const char* argument : {"", "abc", "-1", "100", "nan", "2,5", "a=", "no such row=5"}) {
    EXPECT_THROW(against({steady("a", 1)}, {steady("a", 1)}, {argument}), InputError) << argument;
  }
}

TEST(ReportCompare, ASteadyRowAmongNoisyOnesIsHeldToItsOwnNoise) {
  Simulator machine({.deviation = 0.1, .is_mixed = true});
  for (int trial = 0; trial < 5; ++trial) {
    const Results baseline = machine.next();
    const Results result = machine.next_with([](std::size_t i) { return i == 0 ? 0.8 : 1; });
    EXPECT_THAT(compare_report(baseline, result).verdict(), StartsWith("FAIL: 1 row slower"));
  }
}

}  // namespace
}  // namespace assay::report::made_up
