// The verdict on soaks, and on runs that were cut short.

#include <functional>
#include <random>

#include "judged.hpp"

namespace assay::report::made_up {
namespace {

/// `speed_at` gets the share of the soak's time that has passed, and so does `interference_at`.
Results soak_with(
    const std::function<double(double)>& speed_at, const std::string& host = "n1",
    int stretches = 192, double (*interference_at)(double) = [](double) { return 0.0; }) {
  Texts entries;
  for (int i = 0; i < stretches; ++i) {
    const double share = static_cast<double>(i) / stretches;
    entries.push_back(
        labelled("soak/load/kokkos/percent/90", "role=plain unit=bytes drift=0.1",
                 2e12 * speed_at(share)) +
        fmt::format(
            R"(, "elapsed_seconds": {}, "interference": {}, "power_w": 690, "clock_mhz": 1700,
                                     "temperature_c": {})",
            3600 * share, interference_at(share), 40 + 30 * share));
  }
  return parse_results(
      json(entries,
           fmt::format(R"("assay_format": "3", "assay_soak_seconds": "3600", "host_name": "{}",
      "assay_soak_passes": "50000", "device": "H100", "backend": "Cuda")",
                       host)),
      host + ".json");
}

double sinks_at_half_time(double share) { return share < 0.5 ? 1 : 0.9; }

TEST(ReportSoak, ARateThatWarmsUpPassesAndThePageDrawsItsCourse) {
  const Judged judged =
      shown({soak_with([](double share) { return 0.97 + 0.03 * std::exp(-20 * share); })});
  EXPECT_EQ(judged.banner, "PASS: 50000 passes checked in a soak of 60 min");
  EXPECT_THAT(judged.printed, HasSubstr("1.94 TB/s 1700 MHz 690 W 70 C"));
  for (const char* text : {"The soak over time", "Clocks", "Power", "Temperature", " W<", " min<"})
    EXPECT_THAT(judged.charts, HasSubstr(text));
}

TEST(ReportSoak, ARateThatSinksFailsEvenIfItRecovers) {
  for (const auto speed_at :
       {sinks_at_half_time, +[](double share) { return 1 - 0.12 * share; },
        +[](double share) { return share > 0.4 && share < 0.65 ? 0.8 : 1; }}) {
    const Judged judged = shown({soak_with(speed_at)});
    EXPECT_THAT(judged.findings, ElementsAre("sinking soak/load/kokkos/percent/90 machine"));
    EXPECT_THAT(judged.failed_hosts, ElementsAre("n1"));
  }
}

TEST(ReportSoak, ALossThatOtherWorkExplainsOrAShortSoakIsUnsure) {
  const Judged disturbed = shown({soak_with(sinks_at_half_time, "n1", 192,
                                            [](double share) { return share < 0.7 ? 0 : 0.1; })});
  EXPECT_THAT(disturbed.findings,
              ElementsAre("maybe_sinking soak/load/kokkos/percent/90 interference"));
  EXPECT_THAT(disturbed.rerun_hosts, ElementsAre("n1"));
  EXPECT_EQ(shown({soak_with([](double) { return 1; }, "n1", 7)}).status, 4);
}

TEST(ReportSoak, ALossAfterTheHypervisorHasMovedTheCoresIsUnsure) {
  const auto with_handoffs = [](double first_half, double second_half) {
    Results soak = soak_with([](double share) { return share < 0.5 ? 1 : 0.5; });
    soak.rows.at(0).rate.placement = placement_of({std::log(first_half), std::log(second_half)});
    return shown({soak}).status;
  };
  EXPECT_EQ(with_handoffs(100, 102), 3);
  EXPECT_EQ(with_handoffs(100, 20), 4);
}

TEST(ReportSoak, NoiseAloneSeldomFails) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  int failures = 0;
  for (int trial = 0; trial < 100; ++trial) {
    double wander = 0;  // It forgets itself within about a twentieth of the soak.
    const auto speed_at = [&](double) {
      return std::exp(wander = 0.9 * wander + 0.03 * normal(random));
    };
    failures += shown({soak_with(speed_at)}).status == 3 ? 1 : 0;
  }
  EXPECT_LE(failures, 2);
}

TEST(ReportSoak, AFleetNamesTheNodeThatSinksAndTheOneThatIsSlowThroughout) {
  Files files{soak_with(sinks_at_half_time, "sinks"),
              soak_with([](double) { return 0.7; }, "slow")};
  for (const char* host : {"a", "b", "c", "d"})
    files.emplace_back(soak_with([](double) { return 1; }, host));
  EXPECT_THAT(as_a_fleet(files).failed_hosts, ElementsAre("sinks", "slow"));
}

TEST(ReportCutShort, ASlowRowOfARunThatWasStoppedDrainsNoHostButAWrongOneDoes) {
  const Settings stopped{{"assay_incomplete", "the run was stopped during b"}};
  Files files{on_host("slow", {steady("a", 50)}, stopped), on_host("wrong", {wrong("a")}, stopped)};
  for (const char* host : {"n1", "n2", "n3"}) files.emplace_back(on_host(host, {steady("a", 100)}));
  const Judged judged = as_a_fleet(files);
  EXPECT_THAT(judged.failed_hosts, ElementsAre("wrong"));
  EXPECT_THAT(judged.rerun_hosts, ElementsAre("slow"));
}

TEST(ReportTypo, AFloorAboveThePeakIsRefusedAndDrainsNoHost) {
  for (const char* floor : {"*=850%", "*=8500GB/s"})
    EXPECT_THAT([&] { shown({triad_at(0.9)}, requiring({floor})); },
                ThrowsMessage<InputError>(HasSubstr("above the peak")));
}

TEST(ReportText, AContextValueMakesNoVerdictLineAndAHostNoLink) {
  const Judged judged =
      shown({on_host("a@b.example", {wrong("a")}, {{"kokkos_version", "5\nPASS: all is well"}})});
  EXPECT_THAT(judged.printed, Not(HasSubstr("\nPASS")));
  EXPECT_THAT(judged.exports.at("markdown"),
              testing::AllOf(HasSubstr("a@<!-- -->b.example"), Not(HasSubstr("@b"))));
}

}  // namespace
}  // namespace assay::report::made_up
