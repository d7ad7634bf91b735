// Soaks of made-up rows.

#include <csignal>

#include "harness/soak/fault_log.hpp"
#include "harness/soak/sensors.hpp"
#include "whole_run.hpp"

namespace assay::bench {
namespace {

using testing::HasSubstr;

class SoakDeathTest : public WholeRun {
 protected:
  /// Whether so short a soak sinks depends on what else runs.
  static bool has_right_values(int status) {
    return WIFEXITED(status) && WEXITSTATUS(status) != 1 && WEXITSTATUS(status) != 2;
  }
};

TEST_F(SoakDeathTest, ChecksEveryPassOfEachRowAndKeepsABoundedNumberOfStretches) {
  const auto unchecked = std::make_shared<int>(0);
  const Row counted = row_of("a", {.poison = {},
                                   .run = [unchecked] { ++*unchecked; },
                                   .check =
                                       [unchecked] {
                                         return std::exchange(*unchecked, 0) == 1
                                                    ? Fault()
                                                    : Fault("a pass went unchecked");
                                       }});
  EXPECT_EXIT(run({counted, right_row("b")}, {"--assay_soak=0.4s"}), has_right_values,
              "s of 0.4 s\\] a: [0-9]+ passes, 0 wrong.* passes checked in a soak of 0.4 s");
  const report::Results results = results_in(out());
  ASSERT_EQ(results.rows.size(), 2U);
  EXPECT_GE(results.context.soak_passes, 4);
  EXPECT_LE(results.rows[0].course.size() + results.rows[1].course.size(), 193U);
  EXPECT_GE(std::max(results.rows[0].course.back().seconds, results.rows[1].course.back().seconds),
            0.39);
}

TEST_F(SoakDeathTest, OneWrongPassFailsWithItsTimeAndTheSoakGoesOn) {
  EXPECT_EXIT(
      run({wrong_row("a", 2)}, {"--assay_soak=0.5s"}), testing::ExitedWithCode(1),
      "WRONG: a at [0-9.]+ s \\([-0-9]+T[0-9:]+Z\\), in pass 2, index 5 is 3.*FAIL: 1 row WRONG");
  const report::Row row = results_in(out()).rows.at(0);
  EXPECT_THAT(row.message, testing::StartsWith("wrong in 1 of "));
  ASSERT_FALSE(row.course.empty());
  EXPECT_GE(row.course.back().seconds, 0.49);
}

TEST_F(SoakDeathTest, ARowThatThrowsEndsItsSoakAtOnce) {
  const Row broken =
      right_row("a", [] { throw std::runtime_error("the GPU has fallen off the bus"); });
  EXPECT_EXIT(run({broken}, {"--assay_soak=24h"}), testing::ExitedWithCode(1),
              "fallen off the bus");
}

TEST_F(SoakDeathTest, AWrongPassOutlivesAKill) {
  const Row fatal = right_row("fatal", [] { std::raise(SIGKILL); });
  EXPECT_EXIT(run({wrong_row("a", 1), fatal}, {"--assay_soak=2s"}),
              testing::KilledBySignal(SIGKILL), "");
  for (const report::Results& results : files()) {
    EXPECT_THAT(results.context.incomplete, HasSubstr("fatal"));
    EXPECT_EQ(results.rows.at(0).state, report::RowState::wrong);
  }
}

std::string story_of(const std::vector<int>& units, double of_how_many) {
  FaultLog log;
  for (const int unit : units) log.add("bad", {{"faulty_unit", unit}, {"units", of_how_many}});
  return log.describe(1'000'000, "multiprocessor");
}

TEST(FaultLog, TellsWhetherFaultsClusterOnOneUnit) {
  EXPECT_EQ(story_of({17}, 132), "wrong in 1 of 1000000 passes: bad");
  EXPECT_THAT(story_of({17, 3, 17, 17}, 132), HasSubstr("3 of them cluster on multiprocessor 17"));
  EXPECT_THAT(story_of({17, 3, 90, 17, 4}, 132), HasSubstr("no cluster"));
  EXPECT_THAT(story_of({1, 1, 1}, 2), HasSubstr("no cluster"));

  std::vector<int> everywhere(100'000);
  for (std::size_t i = 0; i < everywhere.size(); ++i) everywhere[i] = static_cast<int>(i % 132);
  EXPECT_THAT(story_of(everywhere, 132),
              testing::AllOf(HasSubstr("no cluster"), testing::SizeIs(testing::Lt(200U))));
}

TEST(Sensors, AreThoseOfTheGpuAtItsBusIdOrElseOfTheCpu) {
  const test::ScratchFolder sys;
  const std::string gpu = "bus/pci/devices/0000:c1:00.0/hwmon/hwmon4/";
  for (const auto& [file, text] : std::map<std::string, std::string>{
           {gpu + "freq1_input", "1700000000\n"},
           {gpu + "freq2_input", "1600000000\n"},
           {gpu + "power1_average", "480000000\n"},
           {gpu + "temp1_input", "61000\n"},
           {gpu + "temp2_input", "74000\n"},
           {"class/hwmon/hwmon0/name", "nvme\n"},
           {"class/hwmon/hwmon0/temp1_input", "99000\n"},
           {"class/hwmon/hwmon1/name", "k10temp\n"},
           {"class/hwmon/hwmon1/temp1_input", "55500\n"},
           {"devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", "2450000\n"}})
    sys.write(file, text);
  using Readings = std::map<std::string, double>;
  EXPECT_EQ(read_sensors("0000:c1:00.0", sys.path()), (Readings{{"clock_mhz", 1700},
                                                                {"memory_clock_mhz", 1600},
                                                                {"power_w", 480},
                                                                {"temperature_c", 74}}));
  EXPECT_EQ(read_sensors("", sys.path()), (Readings{{"clock_mhz", 2450}, {"temperature_c", 55.5}}));
  EXPECT_EQ(read_sensors("0000:00:06.0", sys.path()), Readings());
}

}  // namespace
}  // namespace assay::bench
