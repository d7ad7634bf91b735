// The record of a GPU's condition, taken from a stand-in for NVML.

#include "harness/gpu/gpu_watch.hpp"

#include <dlfcn.h>

#include "generated/assay_mock_nvml.hpp"
#include "mock_nvml/mock_gpu.hpp"
#include "whole_run.hpp"

namespace assay::bench {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Pair;

using Keys = std::map<std::string, std::string>;

class WatchingAGpu : public WholeRun {
 protected:
  void SetUp() override {
    const auto build_folder = std::filesystem::path(ASSAY_MOCK_NVML).parent_path();
    if (std::error_code error; !exists(build_folder, error))
      GTEST_SKIP() << "it needs the build tree";
    void* const library = dlopen(ASSAY_MOCK_NVML, RTLD_NOW);
    ASSERT_NE(library, nullptr) << dlerror();
    gpu_ = static_cast<test::MockGpu*>(dlsym(library, "assay_mock_gpu"));
    *gpu_ = {};
    for (int byte = 0; byte < 16; ++byte) machine_.nvidia_uuid.push_back(0x11 * byte);
  }

  /// The keys after a sample of the GPU in each of these states.
  [[nodiscard]] Keys seen(const std::vector<test::MockGpu>& states) const {
    *gpu_ = states.front();
    GpuWatch watch(machine_);
    for (test::MockGpu state : states) {
      state.sessions = gpu_->sessions;
      *gpu_ = state;
      watch.sample();
    }
    watch.count_memory_errors();
    return watch.context();
  }

  test::MockGpu* gpu_ = nullptr;
  Machine machine_{.nvml_library = ASSAY_MOCK_NVML};
};

TEST_F(WatchingAGpu, RecordsEveryKeyOfAHealthyOne) {
  EXPECT_EQ(seen({{}}), (Keys{{"gpu_uuid", "GPU-00112233-4455-6677-8899-aabbccddeeff"},
                              {"gpu_sm_clock_mhz", "1980"},
                              {"gpu_memory_clock_mhz", "2619"},
                              {"gpu_max_sm_clock_mhz", "1980"},
                              {"gpu_max_memory_clock_mhz", "2619"},
                              {"gpu_throttle_reasons", "none"},
                              {"gpu_temperature_c", "41"},
                              {"gpu_power_limit_w", "700"},
                              {"gpu_default_power_limit_w", "700"},
                              {"gpu_ecc_corrected", "0"},
                              {"gpu_ecc_uncorrected", "0"},
                              {"gpu_remap_pending", "0"},
                              {"gpu_remap_failed", "0"},
                              {"gpu_pcie_link", "gen5 x16"},
                              {"gpu_max_pcie_link", "gen5 x16"},
                              {"gpu_other_processes", "0"}}));
  EXPECT_EQ(gpu_->sessions, 0) << "NVML was not shut down";
}

TEST_F(WatchingAGpu, KeepsTheWorstMomentButTheBestLinkAndTheLastErrors) {
  const Keys keys =
      seen({{.clock_reasons = 0x4, .link_generation = 1},
            {.sm_clock_mhz = 1200,
             .memory_clock_mhz = 1593,
             .clock_reasons = 0x48,
             .temperature_c = 92,
             .power_limit_milliwatts = 399'600,
             .link_lanes = 8,
             .processes = 3},
            {.corrected_errors = 5'000'000'000, .uncorrected_errors = 2, .link_generation = 3}});
  EXPECT_THAT(keys, IsSupersetOf(Keys{
                        {"gpu_sm_clock_mhz", "1200"},
                        {"gpu_memory_clock_mhz", "1593"},
                        {"gpu_throttle_reasons", "sw_power_cap,hw_slowdown,hw_thermal_slowdown"},
                        {"gpu_temperature_c", "92"},
                        {"gpu_power_limit_w", "400"},
                        {"gpu_ecc_corrected", "5000000000"},
                        {"gpu_ecc_uncorrected", "2"},
                        {"gpu_pcie_link", "gen5 x8"},
                        {"gpu_other_processes", "2"}}));
}

TEST_F(WatchingAGpu, NamesEachReasonOnAnOldDriverToo) {
  const std::map<unsigned, std::string> reasons{{0x1, "none"},
                                                {0x2, "applications_clocks_setting"},
                                                {0x10, "sync_boost"},
                                                {0x20, "sw_thermal_slowdown"},
                                                {0x80, "hw_power_brake_slowdown"},
                                                {0x100, "display_clock_setting"},
                                                {0x200, "board_limit"},
                                                {0x400, "reliability"}};
  for (const auto& [bit, name] : reasons) {
    EXPECT_EQ(seen({{.has_old_driver = true, .clock_reasons = bit}})["gpu_throttle_reasons"], name);
  }
}

TEST_F(WatchingAGpu, DoesNotHoldIdleClocksAgainstIt) {
  const test::MockGpu asleep{.sm_clock_mhz = 345, .clock_reasons = 0x1};
  EXPECT_EQ(seen({asleep, {.sm_clock_mhz = 1755}, {}})["gpu_sm_clock_mhz"], "1755");
  EXPECT_EQ(seen({asleep, {.clock_reasons = 0x1}})["gpu_sm_clock_mhz"], "1980");
}

TEST_F(WatchingAGpu, ASliceHasItsOwnNameAndProcessesButTheBoardsClocks) {
  EXPECT_THAT(seen({{.is_sliced = true, .processes = 2}}),
              IsSupersetOf(Keys{{"gpu_uuid", "MIG-00112233-4455-6677-8899-aabbccddeeff"},
                                {"gpu_sm_clock_mhz", "1980"},
                                {"gpu_other_processes", "1"}}));
}

TEST_F(WatchingAGpu, LeavesOutWhatItIsNotTold) {
  EXPECT_THAT(seen({{.has_sensors = false}}), ElementsAre(Pair("gpu_uuid", testing::_)));
  EXPECT_FALSE(seen({{.processes = 0}}).contains("gpu_other_processes"));
  EXPECT_THAT(seen({{.has_driver = false}}), IsEmpty());

  machine_.nvidia_uuid.back() = 0;
  EXPECT_THAT(seen({{}}), IsEmpty()) << "that is another GPU";
  EXPECT_EQ(gpu_->sessions, 0);
  for (const char* library : {"libassay-absent.so.1", "libm.so.6"}) {
    machine_.nvml_library = library;
    EXPECT_THAT(seen({{}}), IsEmpty()) << library;
  }
}

TEST_F(WatchingAGpu, TellsAPendingRemapFromAFailedOne) {
  EXPECT_THAT(
      seen({{.is_remap_pending = true}}),
      testing::IsSupersetOf({Pair("gpu_remap_pending", "1"), Pair("gpu_remap_failed", "0")}));
  EXPECT_THAT(
      seen({{.has_remap_failed = true}}),
      testing::IsSupersetOf({Pair("gpu_remap_pending", "0"), Pair("gpu_remap_failed", "1")}));
}

using WatchingAGpuDeathTest = WatchingAGpu;

TEST_F(WatchingAGpuDeathTest, ARunSamplesRightAfterTimingAndNeverDuringIt) {
  int readings_before = 0;
  int readings_after = 0;
  const Trial heating{.poison = [&] { readings_before = gpu_->readings; },
                      .run =
                          [&] {
                            gpu_->temperature_c = 90;
                            gpu_->uncorrected_errors = 1;
                            readings_after = gpu_->readings;
                          },
                      .check =
                          [&] {
                            gpu_->temperature_c = 41;
                            return readings_after == readings_before ? Fault() : Fault("disturbed");
                          }};
  EXPECT_EXIT(run({row_of("a", heating)}, {"--benchmark_min_time=1e-4"}, machine_),
              testing::ExitedWithCode(3), "FAIL: uncorrected ECC errors");
  for (const auto& results : files()) {
    EXPECT_EQ(results.context.settings.at("gpu_temperature_c"), "90");
    EXPECT_EQ(results.context.settings.at("gpu_ecc_uncorrected"), "1");
  }
}

TEST_F(WatchingAGpuDeathTest, AnotherProcessOnItSpoilsTheTimings) {
  EXPECT_EXIT((gpu_->processes = 2, run({right_row("a")}, {}, machine_)),
              testing::ExitedWithCode(0), "PASS: 1 row validated; disturbed by other work");
  EXPECT_GE(files()[0].rows.at(0).rate.interference, 0.5);
}

}  // namespace
}  // namespace assay::bench
