#include "harness/measure/core_watch.hpp"

#include <sched.h>

#include <cmath>
#include <filesystem>
#include <utility>

#include "judge/thresholds.hpp"
#include "whole_run.hpp"

namespace assay::bench {
namespace {

class SharedCores : public testing::Test {
 protected:
  /// The probes at the end of a timing are those at its start, unless they are given.
  bool shows_a_neighbour(std::vector<CoreProbe> start, std::vector<CoreProbe> end = {}) {
    probes_ = std::move(start);
    watch_.start_a_timing();
    if (!end.empty()) probes_ = std::move(end);
    return watch_.has_had_a_neighbour();
  }

  void put_on_one_core(int first, int second) const {
    for (const int cpu : {first, second}) {
      const std::string topology = "cpu" + std::to_string(cpu) + "/topology";
      std::filesystem::create_directories(cpus_.path() / topology);
      cpus_.write(topology + "/thread_siblings_list",
                  std::to_string(first) + "," + std::to_string(second) + "\n");
    }
  }

 private:
  test::ScratchFolder cpus_;
  std::vector<CoreProbe> probes_;
  Machine machine_{.probe_cores = [this] { return probes_; }};
  CoreWatch watch_{machine_, cpus_.path()};
};

// A Zen 5 has shown these figures.
TEST_F(SharedCores, ACoreThatIsSlowerThanItHasBeenHasANeighbour) {
  EXPECT_FALSE(shows_a_neighbour({{0, 1.05}, {1, 1.05}}));
  EXPECT_FALSE(shows_a_neighbour({{0, 1.08}, {1, 1.04}}));
  EXPECT_TRUE(shows_a_neighbour({{0, 1.05}, {1, 1.2}}));
  for (int probe = 0; probe < 80; ++probe) ASSERT_TRUE(shows_a_neighbour({{0, 2.12}, {1, 1.05}}));
  EXPECT_FALSE(shows_a_neighbour({{0, 1.05}, {1, 1.05}}));
}

TEST_F(SharedCores, BriefWorkThatOneProbeMeetsIsNoNeighbour) {
  const std::vector<CoreProbe> free{{0, 1}, {1, 1}}, first{{0, 2}, {1, 1}}, second{{0, 1}, {1, 2}};
  EXPECT_FALSE(shows_a_neighbour(free, first));
  EXPECT_FALSE(shows_a_neighbour(first, free));
  EXPECT_FALSE(shows_a_neighbour(first, second));
  EXPECT_TRUE(shows_a_neighbour(second, second));
}

TEST_F(SharedCores, CoresOfTwoKindsAreEachHeldAgainstThemselves) {
  for (int probe = 0; probe < 3; ++probe) EXPECT_FALSE(shows_a_neighbour({{0, 1}, {1, 1.6}}));
  EXPECT_TRUE(shows_a_neighbour({{0, 1.6}, {1, 1.6}}));
}

TEST_F(SharedCores, AMistimedProbeDoesNotSpoilTheRestOfTheRun) {
  for (int probe = 0; probe < 200; ++probe) shows_a_neighbour({{0, 1}});
  shows_a_neighbour({{0, 0.8}});
  EXPECT_FALSE(shows_a_neighbour({{0, 1}}));
}

TEST_F(SharedCores, TheRunsOwnThreadsAreNoNeighbours) {
  put_on_one_core(0, 4);
  put_on_one_core(1, 5);
  EXPECT_FALSE(shows_a_neighbour({{0, 1}, {4, 1}, {1, 1}}));
  EXPECT_FALSE(shows_a_neighbour({{0, 2}, {4, 2}, {1, 1}}));
  EXPECT_TRUE(shows_a_neighbour({{0, 2}, {4, 2}, {1, 2}}));
}

TEST(CoreProbe, NamesItsCpuAndHasAFigure) {
  const CoreProbe probe = probe_this_core();
  cpu_set_t allowed{};
  ASSERT_EQ(sched_getaffinity(0, sizeof(allowed), &allowed), 0);
  EXPECT_TRUE(CPU_ISSET(probe.cpu, &allowed));
  EXPECT_TRUE(std::isfinite(probe.slowness) && probe.slowness > 0) << probe.slowness;
}

class SharedCoresDeathTest : public WholeRun {
 protected:
  /// Its two cores are each free at one probe in ten, but never in the same timing.
  static Machine with_a_neighbour() {
    return {.probe_cores = [probes = 0]() mutable {
      const int phase = probes++ % 10;
      return std::vector<CoreProbe>{{0, phase == 0 ? 1.0 : 2.0}, {1, phase == 5 ? 1.0 : 2.0}};
    }};
  }

  [[nodiscard]] double interference() const {
    return results_in(out()).rows.at(0).rate.interference;
  }
};

TEST_F(SharedCoresDeathTest, ARunRecordsTheNeighbourAndSaysThatItWasDisturbed) {
  EXPECT_EXIT(run({right_row("f/op/v/t/1")}, {"--benchmark_repetitions=3"}, with_a_neighbour()),
              testing::ExitedWithCode(0), "PASS: 1 row validated; disturbed by other work");
  EXPECT_GE(interference(), report::share_lost_to_a_neighbour);
}

TEST_F(SharedCoresDeathTest, SoDoesASoak) {
  EXPECT_EXIT(
      run({right_row("f/op/v/t/1")}, {"--assay_soak=0.2s"}, with_a_neighbour()),
      [](int status) { return WIFEXITED(status); }, "other work spoiled");
  EXPECT_GE(interference(), report::share_lost_to_a_neighbour);
}

}  // namespace
}  // namespace assay::bench
