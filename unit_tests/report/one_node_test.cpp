// What needs no other run: floors, the peak, the GPU's condition and the conformance tests.

#include <gmock/gmock.h>

#include "judge/compare.hpp"
#include "judge/show.hpp"
#include "made_up.hpp"

namespace assay::report::made_up {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

/// A triad of so many doubles, on a GPU with a peak of 1 TB/s and 50 MB of cache.
Results triad_at(double share, std::size_t size = 100'000'000) {
  const std::string entry = fmt::format(
      R"("name": "stream/triad/kokkos/double/{}", "real_time": {}, "time_unit": "s",
         "bytes_per_second": {}, "peak_fraction": {})",
      size, 24 * static_cast<double>(size) / (share * 1e12), share * 1e12, share);
  return parse_results(json({entry}, R"("assay_format": "1", "device_id": "0", "host_name": "n1",
                                        "peak_bytes_per_second": "1e12", "cache_bytes": "50000000")"),
                       "run.json");
}

Report requiring(const Results& results, const std::vector<std::string>& floors) {
  return show_report(results, {.requirements = Requirements(floors)});
}

TEST(ReportPeak, ALowShareWarnsAndFailsOnlyAFloor) {
  EXPECT_EQ(show_report(triad_at(0.45)).status, exit_ok);
  EXPECT_THAT(printed(show_report(triad_at(0.45))), HasSubstr("reaches only 45% of the peak"));
  EXPECT_THAT(printed(show_report(triad_at(0.85))), Not(HasSubstr("reaches only")));
  EXPECT_THAT(printed(show_report(triad_at(0.01, 1000))), Not(HasSubstr("reaches only")));

  const Report report = requiring(triad_at(0.45), {"stream/triad/*=85%"});
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_THAT(printed(report), HasSubstr("450 GB/s is 45.0% of the peak, below the required 85%"));
  EXPECT_THAT(report.failed_hosts, testing::ElementsAre("n1"));
}

TEST(ReportPeak, ARateAboveItIsWrongUnlessACacheCanExplainIt) {
  EXPECT_EQ(show_report(triad_at(5)).status, exit_wrong);
  EXPECT_EQ(show_report(triad_at(1.05)).status, exit_wrong);
  EXPECT_EQ(show_report(triad_at(0.99)).status, exit_ok);
  EXPECT_EQ(show_report(triad_at(5, 1'000'000)).status, exit_ok);
}

TEST(ReportFloors, AreSharesOrRatesAndAllOfThemCount) {
  for (const char* met : {"*=85%", "*=850GB/s", "* = 0.85 TB/s", "*=791GiB/s"}) {
    EXPECT_EQ(requiring(triad_at(0.85), {met}).status, exit_ok) << met;
  }
  for (const char* missed : {"*=85.1%", "*=851GB/s", "*=792GiB/s"}) {
    EXPECT_EQ(requiring(triad_at(0.85), {missed, "*=10%"}).status, exit_slower) << missed;
  }
  Row counted = steady("a", 2e9);
  counted.unit = Unit::items;
  EXPECT_EQ(requiring(run({counted}), {"a=1.9G/s"}).status, exit_ok);
  EXPECT_EQ(requiring(run({counted}), {"a=2100M/s"}).status, exit_slower);
}

TEST(ReportFloors, AreTimesForLatenciesAndFlopsForArithmetic) {
  Row launch = steady("a", 2e5);
  launch.unit = Unit::iterations;
  EXPECT_EQ(requiring(run({launch}), {"a=5us"}).status, exit_ok);
  EXPECT_THAT(printed(requiring(run({launch}), {"a=4900ns"})),
              HasSubstr("5.00 us is longer than the required 4900ns"));
  Row arithmetic = steady("a", 3e13);
  arithmetic.unit = Unit::flops;
  EXPECT_EQ(requiring(run({arithmetic}), {"a=30TFLOP/s"}).status, exit_ok);
  EXPECT_EQ(requiring(run({arithmetic}), {"a=30100GFLOP/s"}).status, exit_slower);
  EXPECT_THROW(requiring(run({arithmetic}), {"a=5us"}), InputError);
}

TEST(ReportFloors, AreNotMetByARowThatDidNotRun) {
  EXPECT_EQ(requiring(run({unmeasured("a", RowState::skipped, "no memory")}), {"a=1B/s"}).status,
            exit_slower);
  EXPECT_EQ(requiring(run({}, {{"assay_incomplete", "true"}}), {"a=1B/s"}).status, exit_slower);
}

TEST(ReportFloors, ThatCouldNeverFailAreRefused) {
  for (const auto& [floor, cause] : {std::pair{"b*=1GB/s", "matches no row"},
                                     {"a=85%", "no known peak"},
                                     {"a=1G/s", "counts bytes"},
                                     {"a=85", "expected PATTERN=LIMIT"},
                                     {"85%", "expected"},
                                     {"a=0%", "expected"},
                                     {"a=nan%", "expected"},
                                     {"a=2,500GB/s", "expected"},
                                     {"a=1Gb/s", "expected"}}) {
    const std::vector<std::string> floors{floor};
    EXPECT_THAT([&] { requiring(run({steady("a", 1)}), floors); },
                ThrowsMessage<InputError>(HasSubstr(cause)))
        << floor;
  }
}

Report against_a_healthy_gpu(Row result, Context condition) {
  Row baseline = steady("a", 100);
  baseline.peak_fraction = result.peak_fraction;
  return compare_report(run({baseline}), run({std::move(result)}, std::move(condition)));
}

TEST(ReportCauses, TheVerdictNamesWhatExplainsASlowRowAndOtherwiseWarns) {
  const std::vector<std::pair<Context, std::string>> cases{
      {{{"gpu_throttle_reasons", "hw_thermal_slowdown"}, {"gpu_temperature_c", "91"}},
       "GPU was throttled (hw_thermal_slowdown) at 91 C"},
      {{{"gpu_power_limit_w", "400"}, {"gpu_default_power_limit_w", "700"}},
       "power limit was 400 of 700 W"},
      {{{"gpu_sm_clock_mhz", "1200"}, {"gpu_max_sm_clock_mhz", "1980"}},
       "SM clock was 1200 of 1980 MHz"},
      {{{"gpu_memory_clock_mhz", "1593"}, {"gpu_max_memory_clock_mhz", "2619"}},
       "memory clock was 1593 of 2619 MHz"},
      {{{"gpu_other_processes", "2"}}, "processes used the GPU: 2"},
      {{{"gpu_pcie_link", "gen5 x8"}, {"gpu_max_pcie_link", "gen5 x16"}},
       "link was gen5 x8, not gen5 x16"}};
  for (const auto& [condition, text] : cases) {
    EXPECT_THAT(against_a_healthy_gpu(steady("a", 70), condition).verdict(), HasSubstr(text));
    const Report passing = against_a_healthy_gpu(steady("a", 100), condition);
    EXPECT_EQ(passing.verdict(), "PASS: 1 row unchanged");
    EXPECT_THAT(printed(passing), HasSubstr(text));
  }
}

TEST(ReportCauses, AreNotClaimedForWhatTheyCannotExplain) {
  Row in_device_memory = steady("a", 70);
  in_device_memory.peak_fraction = 0.6;
  const Context condition{{"gpu_pcie_link", "gen4 x16"},
                          {"gpu_max_pcie_link", "gen5 x16"},
                          {"gpu_throttle_reasons", "sw_power_cap,reliability"},
                          {"gpu_sm_clock_mhz", "1755"},
                          {"gpu_max_sm_clock_mhz", "1980"},
                          {"gpu_ecc_uncorrected", "3"}};
  EXPECT_EQ(against_a_healthy_gpu(in_device_memory, condition).verdict(), "FAIL: 1 row slower");
  EXPECT_EQ(against_a_healthy_gpu(wrong("a"), condition).verdict(),
            "FAIL: 1 row WRONG; likely cause: the GPU has uncorrected ECC errors: 3");
}

Report showing(const TestResults& tests) { return show_report(std::nullopt, {}, tests); }

TEST(ReportConformance, AFailedCrashedOrHungTestMakesTheNodeWrong) {
  for (const std::string status : {"failed", "crashed", "hung"}) {
    const Report report = showing(tests_of("n1", {"passed", status, "skipped"}));
    EXPECT_EQ(report.status, exit_wrong);
    EXPECT_EQ(report.headline(), "1 of 2 tests WRONG; 1 test passed");
    EXPECT_THAT(printed(report), HasSubstr("KokkosRange/Cuda.Test1 " + status + ": said so\n"));
    EXPECT_THAT(report.failed_hosts, testing::ElementsAre("n1"));
  }
}

TEST(ReportConformance, AKnownDefectIsNamedWithWhatToAvoidAndPasses) {
  const Report report = showing(tests_of("n1", {"passed", "known_defect"}));
  EXPECT_EQ(report.verdict(), "PASS: 1 test passed; 1 known defect");
  EXPECT_THAT(printed(report), HasSubstr("deep-tiles on Cuda (n1): Indices are lost. To avoid it: "
                                         "Keep tiles under 64. Upstream: kokkos#8239\n"));
}

TEST(ReportConformance, ADefectOfTwoBackendsIsListedForEachAndCountedOnce) {
  TestResults tests = tests_of("n1", {"passed", "known_defect"});
  tests.defects.push_back(tests.defects.front());
  tests.defects.back().backend = "OpenMP";
  const Report report = showing(tests);
  EXPECT_EQ(report.verdict(), "PASS: 1 test passed; 1 known defect");
  EXPECT_THAT(printed(report), HasSubstr("deep-tiles on Cuda"));
  EXPECT_THAT(printed(report), HasSubstr("deep-tiles on OpenMP"));
}

TEST(ReportConformance, AStoppedRunNeverPassesAndAnEmptyOneIsRefused) {
  const Report report = showing(tests_of("n1", {}, R"(, "assay_incomplete": "SIGTERM")"));
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_THAT(printed(report), HasSubstr("SIGTERM"));
  for (const std::vector<std::string>& statuses : {std::vector<std::string>{}, {"skipped"}}) {
    EXPECT_THAT([&] { tests_of("n1", statuses); },
                ThrowsMessage<InputError>(HasSubstr("vouch for nothing")));
  }
  EXPECT_THAT([] { tests_of("n1", {"fine"}); }, ThrowsMessage<InputError>(HasSubstr("no status")));
  for (const char* text : {R"({"tests": [1]})", R"({"tests": [[1]]})", R"({"tests": [{}]})"}) {
    EXPECT_THAT([&] { parse_any_results(text, ""); }, ThrowsMessage<InputError>(HasSubstr("name")));
  }
}

TEST(ReportConformance, StandsBesideTheBenchmarksInOneVerdict) {
  const Report report = show_report(triad_at(0.5), {.requirements = Requirements({"*=85%"})},
                                    tests_of("n1", {"failed"}));
  EXPECT_EQ(report.status, exit_wrong);
  EXPECT_THAT(report.headline(), HasSubstr("1 of 1 test WRONG; 1 row below the floor"));
}

}  // namespace
}  // namespace assay::report::made_up
