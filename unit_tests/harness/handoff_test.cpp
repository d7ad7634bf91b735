#include <cmath>
#include <cstddef>
#include <fstream>
#include <thread>

#include "assay/bench/machine.hpp"
#include "whole_run.hpp"

namespace assay::bench {
namespace {

TEST(Handoff, OnlyTheProcessorsFlagsShowAVirtualMachine) {
  const test::ScratchFolder folder;
  const auto is_virtual = [&](const char* cpuinfo) {
    std::ofstream(folder.path() / "cpuinfo") << cpuinfo;
    return is_a_virtual_machine(folder.path() / "cpuinfo");
  };
  EXPECT_TRUE(is_virtual("processor\t: 0\nflags\t\t: fpu avx hypervisor lahf_lm\n"));
  EXPECT_FALSE(is_virtual("model name\t: for a hypervisor\nflags\t\t: fpu avx vmx\n"));
  EXPECT_FALSE(is_virtual("processor\t: 0\nFeatures\t: fp asimd\n"));
}

TEST(Handoff, TakesTwoThreadsOrMore) {
  const auto nanoseconds_among = [](std::size_t threads) {
    return handoff_timer(threads, [threads](const auto& task) {
      std::vector<std::jthread> running;
      running.reserve(threads);
      for (std::size_t thread = 0; thread < threads; ++thread) running.emplace_back(task, thread);
    })();
  };
  EXPECT_EQ(nanoseconds_among(1), 0);
  for (const std::size_t threads : {2, 3}) {
    const double nanoseconds = nanoseconds_among(threads);
    EXPECT_TRUE(std::isfinite(nanoseconds) && nanoseconds > 0) << nanoseconds;
  }
}

class HandoffDeathTest : public WholeRun {
 protected:
  Machine virtual_machine_{.time_a_handoff = [] { return std::exp(3); }};

  [[nodiscard]] double log_handoff() const {
    return results_in(out()).rows.at(0).rate.placement.value_or(report::Placement()).median;
  }
};

TEST_F(HandoffDeathTest, ARunOnAVirtualMachineRecordsIt) {
  EXPECT_EXIT(run({right_row("f/op/v/t/1")}, {}, virtual_machine_), testing::ExitedWithCode(0),
              "PASS");
  EXPECT_NEAR(log_handoff(), 3, 1e-6);
}

TEST_F(HandoffDeathTest, SoDoesASoak) {
  EXPECT_EXIT(
      run({right_row("f/op/v/t/1")}, {"--assay_soak=0.2s"}, virtual_machine_),
      [](int status) { return WIFEXITED(status); }, "f/op/v/t/1");
  EXPECT_NEAR(log_handoff(), 3, 1e-6);
}

TEST_F(HandoffDeathTest, ARealMachineHasNone) {
  EXPECT_EXIT(run({right_row("f/op/v/t/1")}), testing::ExitedWithCode(0), "PASS");
  EXPECT_THAT(text_of(out()), testing::Not(testing::HasSubstr("handoff_ns")));
}

}  // namespace
}  // namespace assay::bench
