#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "commands/commands.hpp"
#include "judge/compare.hpp"
#include "judge/show.hpp"
#include "made_up.hpp"

namespace assay::report::made_up {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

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
  return compare_report(run(std::move(baseline)), run(std::move(result)), Tolerances(tolerances));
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
  // The aggregates of 90, 90, 90, 90 and 140.
  EXPECT_EQ(judge_speed({100, 0, 5}, summarise_aggregates(90, 100, 22.37, 5), 0.05), Speed::slower);
}

TEST(ReportCompare, NoiseInEitherRunExcusesASmallLossButNoHugeOne) {
  const Report noisy = against({row("a", {80, 90, 100, 110, 120})}, {steady("a", 90)});
  EXPECT_EQ(noisy.verdict(), "PASS: 1 row too noisy to tell");
  EXPECT_THAT(printed(noisy), HasSubstr("--benchmark_repetitions"));
  EXPECT_EQ(verdict_against_100({70, 80, 90, 100, 110}), "PASS: 1 row too noisy to tell");
  EXPECT_EQ(verdict_against_100({10, 30, 55, 80, 110}), "FAIL: 1 row slower");
}

constexpr std::string_view gpu = R"("assay_format": "1", "device_id": "0000:00:06.0")";
constexpr std::string_view host = R"("assay_format": "1")";
constexpr std::string_view excused = "PASS: 1 row too noisy to tell";
constexpr std::string_view slower = "FAIL: 1 row slower";

/// One row of `operation`, which took `before` microseconds and now takes `after`.
Report retimed(std::string_view context, std::string_view operation, double before, double after) {
  const auto taking = [&](double microseconds) {
    const std::string entry = fmt::format(
        R"("name": "{}/v/t/1", "real_time": {}, "time_unit": "us", "items_per_second": {})",
        operation, microseconds, 1e11 / microseconds);
    return parse_results(json({entry}, context), "run.json");
  };
  return compare_report(taking(before), taking(after), Tolerances());
}

Report losing(std::string_view context, std::string_view operation, double percent) {
  return retimed(context, operation, 1000, 1000 / (1 - percent / 100));
}

TEST(ReportDrift, OfALaunchExcusesOnlyShortGpuRows) {
  EXPECT_EQ(retimed(gpu, "f/op", 10, 11.4).verdict(), excused);
  EXPECT_EQ(retimed(gpu, "f/op", 11.4, 10.5).verdict(), "PASS: 1 row unchanged");
  EXPECT_EQ(retimed(gpu, "f/op", 10, 11.6).verdict(), slower);
  EXPECT_EQ(retimed(gpu, "f/op", 100, 106).verdict(), slower);
  EXPECT_EQ(retimed(gpu, "f/op", 1, 1.1).verdict(), slower);
  EXPECT_EQ(retimed(host, "f/op", 10, 11).verdict(), slower);
}

TEST(ReportDrift, OfTheAtomicsExcusesOnlyAGpusLoopOnOneAddress) {
  EXPECT_EQ(losing(gpu, "atomic/cas_1", 14).verdict(), excused);
  EXPECT_EQ(losing(gpu, "atomic/cas_1", 16).verdict(), slower);
  for (const char* operation : {"atomic/cas_32", "atomic/add_1", "atomic/max_1"}) {
    EXPECT_EQ(losing(gpu, operation, 7).verdict(), slower) << operation;
  }
  EXPECT_EQ(losing(host, "atomic/cas_1", 7).verdict(), slower);
}

TEST(ReportDrift, OfTheMigrationsExcusesOnlyThoseThatUseAGpusHost) {
  for (const char* operation : {"migrate/to_device", "migrate/to_host", "migrate/resident_host"}) {
    EXPECT_EQ(losing(gpu, operation, 24).verdict(), excused) << operation;
    EXPECT_EQ(losing(gpu, operation, 26).verdict(), slower) << operation;
    EXPECT_EQ(losing(host, operation, 7).verdict(), slower) << operation;
  }
  EXPECT_EQ(losing(gpu, "migrate/resident_device", 7).verdict(), slower);
}

TEST(ReportDrift, IsNamedOnlyWhereItExcusesARow) {
  EXPECT_THAT(printed(losing(gpu, "migrate/to_host", 10)), HasSubstr("can drift by 25%"));
  EXPECT_THAT(printed(losing(gpu, "migrate/to_host", 1)), Not(HasSubstr("drift")));
  EXPECT_THAT(printed(against({row("a", {80, 90, 100, 110, 120})}, {steady("a", 90)})),
              Not(HasSubstr("can drift")));
}

TEST(ReportCompare, NoRowIsLost) {
  Row recounted = steady("unit", 1);
  recounted.unit = Unit::items;
  const Report report =
      against({steady("gone", 1), steady("skip", 1), steady("unit", 1), steady("kept", 1)},
              {steady("new", 1), steady("kept", 1), recounted,
               unmeasured("skip", RowState::skipped, "no GPU")});
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_EQ(report.headline, "3 rows missing; 1 row unchanged; 1 row new");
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
  EXPECT_EQ(compare_report(whole, stopped, Tolerances()).status, exit_slower);
  EXPECT_EQ(compare_report(stopped, whole, Tolerances()).status, exit_slower);
}

TEST(ReportCompare, LeadsWithWhatDiffers) {
  const auto with = [](const char* driver, const char* date, const char* configuration) {
    return run({steady("a", 1)},
               {{"driver", driver}, {"date", date}, {"cpu", "X"}, {"config", configuration}});
  };
  const Report report =
      compare_report(with("570", "May", "A\n B\nC"), with("580", "June", "A\n D\nC"), Tolerances());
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

/// 80 rows each as steady as a GPU's bandwidth, as drifting as its atomics and as noisy as a shared
/// host, the first of them at `speed`.
std::vector<Row> simulated_run(std::mt19937& random, double speed) {
  const auto scatter = [&](double deviation) {
    return std::exp(std::normal_distribution(0.0, deviation)(random));
  };
  std::vector<Row> rows;
  for (const auto& [spread, drift] : {std::pair(0.008, 0.002), {0.03, 0.015}, {0.1, 0.02}}) {
    for (int i = 0; i < 80; ++i) {
      std::vector<double> repetitions(5, (rows.empty() ? speed : 1) * scatter(drift));
      for (double& rate : repetitions) rate *= scatter(spread);
      rows.push_back(row(fmt::format("{}/op{}/v{}/t/1", spread, i / 8, i), repetitions));
    }
  }
  return rows;
}

TEST(ReportCompare, HealthyRunsPassAndATenthSlowerFailsEveryTime) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const std::vector<Row> baseline = simulated_run(random, 1);
    EXPECT_THAT(against(baseline, simulated_run(random, 1)).verdict(), Not(HasSubstr("FAIL")));
    EXPECT_THAT(against(baseline, simulated_run(random, 0.9)).verdict(),
                HasSubstr("FAIL: 1 row slower"));
  }
}

TEST(ReportCompare, OnlyNoisySiblingsCastDoubtOnASteadyRow) {
  const auto verdict_beside = [](std::string_view operation, int size) {
    const auto rows = [&](double rate) {
      std::vector<Row> all{steady("f/op/tuned/t/1000", rate)};
      for (const char* variant : {"kokkos", "native"}) {
        all.push_back(
            row(fmt::format("f/{}/{}/t/{}", operation, variant, size), {8, 9, 10, 11, 12}));
      }
      return all;
    };
    return against(rows(100), rows(90)).status;
  };
  EXPECT_EQ(verdict_beside("op", 1000), exit_ok);
  EXPECT_EQ(verdict_beside("op", 10), exit_slower);
  EXPECT_EQ(verdict_beside("other", 1000), exit_slower);
}

}  // namespace
}  // namespace assay::report::made_up
