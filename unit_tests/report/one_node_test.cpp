// What needs no other run: floors, the peak, the GPU's condition and the conformance tests.

#include "judged.hpp"

namespace assay::report::made_up {
namespace {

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
  const Judged judged = shown({run(
      {steady("reduce/sum/kokkos/double/1000", 1e9), steady("reduce/sum/native/double/1000", 1e9),
       steady("reduce/sum/fast/double/1000", 90e9), steady("reduce/sum/fast/float/100000", 7e9),
       steady("reduce/sum/serial/double/500", 1e9), steady("reduce/sum/kokkos/double/100000", 16e9),
       steady("reduce/sum/native/double/100000", 32e9), fast})});
  EXPECT_THAT(judged.printed,
              HasSubstr("reduce/sum fast/double/1e5 40.0 GB/s 80% 0.50x 2.50x 1.25x 8 ok\n"));
  EXPECT_EQ(judged.banner, "PASS: 8 rows validated");
}

TEST(ReportShow, ADisturbedRunSaysSoAndPrintsNoRatioThatItsNoiseCannotSupport) {
  const Row plain = row("f/op/kokkos/t/1", {110, 20, 400});
  const Judged noisy =
      shown({run({plain, row("f/op/native/t/1", {10, 40, 9})}, {{"assay_spoiled_share", "0.6"}})});
  EXPECT_EQ(noisy.banner, "PASS: 2 rows validated; disturbed by other work");
  EXPECT_THAT(noisy.printed, HasSubstr("110 B/s ? 2 ok"));
  EXPECT_THAT(shown({run({plain, row("f/op/native/t/1", {10, 1.8, 37})})}).printed,
              HasSubstr("110 B/s 11x 2 ok"))
      << "rows that were timed in turns have a steady ratio on an unsteady machine";
  Row waiting = steady("f/op/native/t/1", 10);
  waiting.rate.interference = 0.5;
  EXPECT_THAT(shown({run({steady(plain.name, 110), waiting})}).printed,
              HasSubstr("110 B/s ? 2 ok"));
}

TEST(ReportShow, WrongRowsComeLastWithTheirMessages) {
  const Judged judged = shown({run({wrong("scan/max/tuned/int64/10"),
                                    steady("scan/max/kokkos/int64/10", 1), steady("odd name", 2)},
                                   {{"assay_warnings", "Bind threads.\nUse Release."}})});
  EXPECT_EQ(judged.status, 1);
  for (const char* text :
       {"1 WRONG\n", "odd name", " Bind threads.\n Use Release.\n",
        "scan/max/tuned/int64/10 index 7 is 1, expected 2\n\nFAIL: 1 row WRONG; 2 rows validated"})
    EXPECT_THAT(judged.printed, HasSubstr(text));
}

TEST(ReportShow, ARunThatIsIncompleteOrSkippedEverythingNeverPasses) {
  const Settings stopped{{"assay_incomplete", "true"}, {"host_name", "n1"}};
  EXPECT_EQ(shown({run({steady("a", 1)}, stopped)}).status, 3);
  EXPECT_THAT(shown({run({}, stopped)}).rerun_hosts, ElementsAre("n1"));
  EXPECT_EQ(shown({run({wrong("a")}, stopped)}).status, 1);
  EXPECT_EQ(shown({run({unmeasured("a", RowState::skipped, "")})}).status, 4);
}

TEST(ReportPeak, ATriadBelowTheHealthyShareFailsUnlessASiteSetsItsOwnFloor) {
  EXPECT_THAT(shown({triad_at(0.45)}).printed,
              HasSubstr("only 45% of the peak, and a healthy device reaches 60% or more"));
  EXPECT_THAT(shown({triad_at(0.45)}).failed_hosts, ElementsAre("n1"));
  EXPECT_EQ(shown({triad_at(0.6)}).status, 0);
  EXPECT_EQ(shown({triad_at(0.01, "n1", 1000)}).status, 0);
  EXPECT_EQ(shown({triad_at(0.45)}, requiring({"stream/*=40%"})).status, 0);
  EXPECT_THAT(shown({triad_at(0.7)}, requiring({"stream/*=85%"})).printed,
              HasSubstr("700 GB/s, 70.0% of the peak, misses the required 85%"));
}

TEST(ReportPeak, ARateAboveItIsWrongUnlessACacheCanExplainIt) {
  EXPECT_EQ(shown({triad_at(5)}).status, 1);
  EXPECT_EQ(shown({triad_at(1.05)}).status, 1);
  EXPECT_EQ(shown({triad_at(0.99)}).status, 0);
  EXPECT_EQ(shown({triad_at(5, "n1", 1'000'000)}).status, 0);
}

TEST(ReportFloors, AreSharesOrRatesAndAllOfThemCount) {
  for (const char* met : {"*=85%", "*=850GB/s", "* = 0.85 TB/s", "*=791GiB/s"})
    EXPECT_EQ(shown({triad_at(0.85)}, requiring({met})).status, 0) << met;
  for (const char* missed : {"*=85.1%", "*=851GB/s", "*=792GiB/s"})
    EXPECT_EQ(shown({triad_at(0.85)}, requiring({missed, "*=10%"})).status, 3) << missed;
}

TEST(ReportFloors, AreInTheUnitOfTheirRow) {
  for (const auto& [unit, rate, met, missed] :
       {std::tuple(Unit::items, 2e9, "a=1.9G/s", "a=2100M/s"),
        {Unit::iterations, 2e5, "a=5us", "a=4900ns"},
        {Unit::flops, 3e13, "a=30TFLOP/s", "a=30100GFLOP/s"}}) {
    Results results = run({steady("a", rate)});
    results.rows[0].unit = unit;
    EXPECT_EQ(shown({results}, requiring({met})).status, 0) << met;
    EXPECT_EQ(shown({results}, requiring({missed})).status, 3) << missed;
    EXPECT_THROW(shown({results}, requiring({"a=1GB/s"})), InputError);
  }
}

TEST(ReportFloors, AreNotMetByARowThatDidNotRun) {
  EXPECT_EQ(
      shown({run({unmeasured("a", RowState::skipped, "no memory")})}, requiring({"a=1B/s"})).status,
      3);
  EXPECT_THAT(shown({run({}, {{"assay_incomplete", "true"}})}, requiring({"a=1B/s"})).findings,
              Contains("no_row_for_floor a"));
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
    const Texts floors{floor};
    EXPECT_THAT([&] { shown({run({steady("a", 1)})}, requiring(floors)); },
                ThrowsMessage<InputError>(HasSubstr(cause)))
        << floor;
  }
}

Results on_a_gpu_with(Settings condition) {
  condition.insert(
      {{"host_name", "n1"}, {"device_id", "0000:19:00.0"}, {"gpu_max_pcie_link", "gen5 x16"}});
  return run({steady("a", 1)}, condition);
}

TEST(ReportGpu, ASickOneFailsAndIsNamedInEveryExport) {
  for (const auto& [condition, reason, words] :
       {std::tuple<Settings, std::string, const char*>{
            {{"gpu_ecc_uncorrected", "3"}}, "uncorrected_errors", "ECC errors: 3"},
        {{{"gpu_remap_failed", "1"}}, "remap_failed", "could not be replaced"},
        {{{"gpu_remap_pending", "1"}}, "remap_pending", "waits for a reset"},
        {{{"gpu_throttle_reasons", "sw_power_cap,hw_thermal_slowdown"},
          {"gpu_temperature_c", "95"}},
         "hardware_slowdown",
         "(hw_thermal_slowdown) at 95 C"},
        {{{"gpu_pcie_link", "gen1 x4"}}, "narrow_link", "gen1 x4, not gen5 x16"},
        {{{"gpu_pcie_link", "gen5 x8"}}, "narrow_link", "gen5 x8"}}) {
    const Results sick = on_a_gpu_with(condition);
    for (const Judged& judged : {shown({sick}), compared(on_a_gpu_with({}), sick),
                                 as_a_fleet({sick, triad_at(0.9, "n2")})}) {
      EXPECT_EQ(judged.status, 3) << reason;
      EXPECT_THAT(judged.failed_hosts, ElementsAre("n1"));
      EXPECT_THAT(judged.printed, HasSubstr(words));
      for (const char* format : {"html", "markdown", "junit", "csv", "prometheus"}) {
        const std::string& text = judged.exports.at(format);
        EXPECT_THAT(text, HasSubstr("0000:19:00.0")) << format;
        EXPECT_THAT(text, testing::AnyOf(HasSubstr(reason), HasSubstr(std::string(words).substr(
                                                                std::string(words).rfind(' ')))))
            << format;
      }
    }
  }
}

TEST(ReportGpu, WhatHoldsItBackIsARemarkAndWhatIsUsualIsNone) {
  for (const auto& [condition, words] :
       {std::pair<Settings, const char*>{{{"gpu_throttle_reasons", "sw_thermal_slowdown"}},
                                         "throttled (sw_thermal_slowdown)"},
        {{{"gpu_power_limit_w", "400"}, {"gpu_default_power_limit_w", "700"}},
         "power limit was 400 of 700 W"},
        {{{"gpu_sm_clock_mhz", "1200"}, {"gpu_max_sm_clock_mhz", "1980"}},
         "SM clock was 1200 of 1980 MHz"},
        {{{"gpu_memory_clock_mhz", "1593"}, {"gpu_max_memory_clock_mhz", "2619"}},
         "memory clock was 1593 of 2619 MHz"},
        {{{"gpu_ecc_corrected", "4"}}, "corrected ECC errors: 4"},
        {{{"gpu_other_processes", "2"}}, "other processes used it: 2"}}) {
    EXPECT_EQ(shown({on_a_gpu_with(condition)}).status, 0);
    EXPECT_THAT(shown({on_a_gpu_with(condition)}).printed, HasSubstr(words));
  }
  EXPECT_THAT(shown({on_a_gpu_with({{"gpu_throttle_reasons", "sw_power_cap,reliability"},
                                    {"gpu_pcie_link", "gen5 x16"},
                                    {"gpu_remap_failed", "0"},
                                    {"gpu_sm_clock_mhz", "1755"},
                                    {"gpu_max_sm_clock_mhz", "1980"}})})
                  .findings,
              IsEmpty());
}

TEST(ReportConformance, AFailedCrashedOrHungTestMakesTheNodeWrong) {
  for (const std::string status : {"failed", "crashed", "hung"}) {
    const Judged judged = shown({tests_of("n1", {"passed", status, "skipped"})});
    EXPECT_EQ(judged.status, 1);
    EXPECT_THAT(judged.banner, StartsWith("FAIL: 1 test WRONG on n1; 1 test passed"));
    EXPECT_THAT(judged.printed, HasSubstr("KokkosRange/Cuda.Test1 " + status + ": said so\n"));
    EXPECT_THAT(judged.failed_hosts, ElementsAre("n1"));
  }
}

TEST(ReportConformance, AKnownDefectPassesAndIsListedForEachBackendButCountedOnce) {
  TestResults tests = tests_of("n1", {"passed", "known_defect"});
  tests.defects.push_back(tests.defects.front());
  tests.defects.back().backend = "OpenMP";
  const Judged judged = shown({tests});
  EXPECT_EQ(judged.banner, "PASS: 1 test passed; 1 known defect");
  EXPECT_THAT(judged.printed, HasSubstr("deep-tiles on Cuda (n1): Indices are lost. To avoid it: "
                                        "Keep tiles under 64. Upstream: kokkos#8239\n"));
  EXPECT_THAT(judged.printed, HasSubstr("deep-tiles on OpenMP"));
}

TEST(ReportConformance, TheVerdictSaysHowLittleWasChecked) {
  EXPECT_THAT(shown({tests_of("n1", {"passed", "skipped", "skipped"})}).banner,
              StartsWith("UNSURE: most tests skipped on n1; 1 test passed; 2 skipped"));
  EXPECT_EQ(shown({tests_of("n1", {"passed"},
                            R"(, "assay_tests_in_program": "570", "assay_shard": "3 of 400")")})
                .banner,
            "PASS: 1 test passed; only 1 of the program's 570 tests, as shard 3 of 400");
}

TEST(ReportConformance, AStoppedRunNeverPassesAndAnEmptyOneIsRefused) {
  const Judged judged = shown({tests_of("n1", {}, R"(, "assay_incomplete": "SIGTERM")")});
  EXPECT_EQ(judged.status, 3);
  EXPECT_THAT(judged.printed, HasSubstr("SIGTERM"));
  for (const Texts& statuses : {Texts{}, {"skipped"}})
    EXPECT_THAT([&] { tests_of("n1", statuses); },
                ThrowsMessage<InputError>(HasSubstr("vouch for nothing")));
  EXPECT_THAT([] { tests_of("n1", {"fine"}); }, ThrowsMessage<InputError>(HasSubstr("no status")));
  for (const char* text : {R"({"tests": [1]})", R"({"tests": [[1]]})", R"({"tests": [{}]})"})
    EXPECT_THAT([&] { parse_any_results(text, ""); }, ThrowsMessage<InputError>(HasSubstr("name")));
}

TEST(ReportConformance, StandsBesideTheBenchmarksInOneVerdict) {
  EXPECT_THAT(shown({triad_at(0.7), tests_of("n1", {"failed"}, R"(, "device_id": "0")")},
                    requiring({"*=85%"}))
                  .banner,
              StartsWith("FAIL: 1 test WRONG on n1; 1 row below the floor on n1"));
}

}  // namespace
}  // namespace assay::report::made_up
