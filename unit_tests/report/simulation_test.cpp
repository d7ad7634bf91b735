// The verdict's error rates, on seeded runs of 274 rows. ASSAY_SIMULATION_SCALE=100 in the
// environment makes a hundred times as many, which is how the manual's figures are measured.

#include <array>
#include <cstdlib>
#include <iostream>

#include "judged.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

int scaled(int trials) {
  const char* const scale = std::getenv("ASSAY_SIMULATION_SCALE");
  return trials * (scale != nullptr ? std::stoi(scale) : 1);
}

struct Outcomes {
  int passed = 0, unsure = 0, failed = 0;
};

/// Takes the status of so many trials, and prints and returns their outcomes.
template <class Trial>
Outcomes outcomes_of(std::string_view what, const Noise& noise, int trials, Trial status_of) {
  Outcomes outcomes;
  for (int trial = 0; trial < trials; ++trial) {
    const int status = status_of();
    ++(status == 0 ? outcomes.passed : status == 4 ? outcomes.unsure : outcomes.failed);
  }
  std::cout << fmt::format(
      "{}; noise {}{:g}%, {}{} repetitions, {:g}% outliers, {:g}% between runs: {} PASS, {} "
      "UNSURE, "
      "{} FAIL\n",
      what, noise.is_mixed ? "up to " : "", 100 * noise.deviation, noise.repetitions,
      noise.is_adaptive ? " to 12" : "", 100 * noise.outliers, 100 * noise.between_runs,
      outcomes.passed, outcomes.unsure, outcomes.failed);
  return outcomes;
}

int status_against(Results baseline, Results result) {
  RowTable rows;
  const Node before = rows.condense(std::move(baseline));
  const Node after = rows.condense(std::move(result));
  const Criteria criteria;
  return judge_against(before, after, Rules(rows, criteria)).status();
}

int status_as_a_fleet(const Files& files) {
  RowTable rows;
  const std::vector<Node> nodes = nodes_of(files, rows);
  const Criteria criteria;
  return judge_fleet(nodes, nullptr, {}, Rules(rows, criteria)).status();
}

using SpeedOf = double (*)(std::size_t);

Outcomes pairs_with(std::string_view what, const Noise& noise, int trials, SpeedOf speed_of,
                    std::uint64_t seed = 1) {
  Simulator machine(noise, 274, seed);
  return outcomes_of(what, noise, trials, [&] {
    Results baseline = machine.next();
    return status_against(std::move(baseline), machine.next_with(speed_of));
  });
}

double healthy(std::size_t /*row*/) { return 1; }

TEST(ReportSimulation, HealthyPairsFailOnceInAHundredAndAtLowNoisePass19TimesIn20) {
  std::vector<Noise> cases{{.deviation = 0.1, .repetitions = 3, .outliers = 0.02, .is_mixed = true},
                           {.deviation = 0.1, .is_mixed = true},
                           {.deviation = 0.01, .between_runs = 0.03}};
  for (const double deviation : {0.01, 0.03, 0.1}) {
    for (const double outliers : {0.0, 0.01, 0.05}) {
      cases.push_back({deviation, 3, outliers});
      cases.push_back({deviation, 5, outliers});
      cases.push_back(
          {.deviation = deviation, .repetitions = 3, .outliers = outliers, .is_adaptive = true});
    }
  }
  const int trials = scaled(20);
  int all_failures = 0;
  std::uint64_t seed = 0;
  for (const Noise& noise : cases) {
    const Outcomes outcomes = pairs_with("Healthy", noise, trials, healthy, ++seed);
    EXPECT_LE(outcomes.failed, std::max(trials / 100, 1));
    // Three repetitions can't tell an outlier from noise, which is why the harness then takes more.
    const bool can_tell = noise.deviation <= 0.03 &&
                          (noise.repetitions > 3 || noise.is_adaptive || noise.outliers == 0);
    EXPECT_GE(outcomes.passed, can_tell ? trials - std::max(trials / 20, 3) : 0);
    all_failures += outcomes.failed;
  }
  EXPECT_LE(100 * all_failures, trials * std::ssize(cases));
}

TEST(ReportSimulation, ARunOfOneRowPassesAtLowNoise) {
  const Noise noise{.deviation = 0.03, .repetitions = 3, .is_adaptive = true};
  Simulator machine(noise, 1);
  const Outcomes outcomes = outcomes_of("One healthy row", noise, scaled(100), [&] {
    Results baseline = machine.next();
    return status_against(std::move(baseline), machine.next());
  });
  EXPECT_GE(outcomes.passed, scaled(95));
}

TEST(ReportSimulation, SmallLossesAreCaught) {
  EXPECT_GE(pairs_with("One row 13% slower", {.deviation = 0.03}, scaled(40),
                       [](std::size_t row) { return row == 99 ? 0.87 : 1; })
                .failed,
            scaled(37));
  EXPECT_EQ(pairs_with("All rows 8% slower", {.deviation = 0.05}, scaled(40),
                       [](std::size_t) { return 0.92; })
                .failed,
            scaled(40));
  EXPECT_GE(pairs_with("40 rows 8% slower", {.deviation = 0.05}, scaled(40),
                       [](std::size_t row) { return row < 40 ? 0.92 : 1; })
                .failed,
            scaled(39));
}

TEST(ReportSimulation, ALargeLossNeverPassesAndIsCaughtLessOftenOnlyByDegrees) {
  int earlier = scaled(20);
  for (const double between_runs : {0.025, 0.03, 0.035, 0.04, 0.045, 0.05}) {
    const Outcomes outcomes =
        pairs_with("One row 30% slower", {.deviation = 0.01, .between_runs = between_runs},
                   scaled(20), [](std::size_t row) { return row == 99 ? 0.7 : 1; });
    EXPECT_EQ(outcomes.passed, 0);
    EXPECT_GE(outcomes.failed, earlier - scaled(12));
    earlier = outcomes.failed;
  }
}

TEST(ReportSimulation, ChangesInManyRowsDoNotPassForNoise) {
  Simulator machine({.deviation = 0.02});
  const Results baseline = machine.next();
  for (const double others : {0.75, 1.3}) {
    const Results result = machine.next_with([&](std::size_t row) {
      return row == 0 ? 0.85 : row % 2 == 1 ? others : 1;
    });
    EXPECT_THAT(compared(baseline, result).findings, Contains("slower f0/op0/v0/t/1 unknown"))
        << others;
  }
  EXPECT_EQ(status_against(baseline, machine.next_with([](std::size_t row) {
              return 1 - static_cast<double>(row % 10) / 20;
            })),
            3);
}

TEST(ReportSimulation, ASteadyRowAmongNoisyOnesIsHeldToItsOwnNoise) {
  const auto one_loses = [](std::size_t row) { return row == 0 ? 0.8 : 1; };
  EXPECT_GE(pairs_with("A steady row 20% slower", {.deviation = 0.1, .is_mixed = true}, scaled(10),
                       one_loses)
                .failed,
            scaled(9));
}

TEST(ReportSimulation, AMachineThatWandersFailsOnlyForLossesBeyondThat) {
  const Noise noise{.deviation = 0.02, .repetitions = 3, .is_adaptive = true, .wander = 0.04};
  const int trials = scaled(20);
  for (const std::size_t rows : {4U, 40U, 274U}) {
    Simulator machine(noise, rows);
    const auto pairs = [&](std::string_view what, double speed) {
      return outcomes_of(fmt::format("{} rows that wander, {}", rows, what), noise, trials, [&] {
        Results baseline = machine.next();
        return status_against(std::move(baseline), machine.next(speed));
      });
    };
    EXPECT_LE(pairs("healthy", 1).failed, std::max(trials / 50, 1));
    EXPECT_GE(pairs("30% slower", 0.7).failed, scaled(18));
  }
}

/// As measured on a virtual machine: a family's rows move together by 8%, and each by 8% more, but
/// one in twenty by three times that.
Results next_on_a_shared_server(Simulator& machine, SpeedOf speed_of) {
  double of_family = 1;
  return machine.next_with([&](std::size_t row) {
    if (row % 40 == 0) of_family = machine.scatter(0.08);
    const double own = std::exp(machine.scatter(row % 20 == 7 ? 0.24 : 0.08) - 1);
    return of_family * own * speed_of(row);
  });
}

TEST(ReportSimulation, ASharedServerIsUnsureButItsLargeLossesFail) {
  const auto pairs = [](std::string_view what, SpeedOf speed_of) {
    const Noise noise{.deviation = 0.03, .repetitions = 3};
    Simulator machine(noise);
    return outcomes_of(what, noise, scaled(20), [&] {
      Results baseline = next_on_a_shared_server(machine, healthy);
      return status_against(std::move(baseline), next_on_a_shared_server(machine, speed_of));
    });
  };
  EXPECT_GE(pairs("Shared, healthy", healthy).unsure, scaled(19));
  EXPECT_GE(pairs("Shared, all 30% slower", [](std::size_t) { return 0.7; }).failed, scaled(18));
  EXPECT_GE(pairs("Shared, one row at a tenth", [](std::size_t row) { return row == 99 ? 0.1 : 1; })
                .failed,
            scaled(18));
}

TEST(ReportSimulation, AFleetOfSharedServersIsNotSplitAndItsSickNodeFails) {
  Simulator machine({.deviation = 0.03, .repetitions = 3});
  Files files;
  for (int node = 0; node < 10; ++node)
    files.emplace_back(
        on_host(fmt::format("n{}", node), next_on_a_shared_server(machine, healthy).rows));
  files.emplace_back(
      on_host("sick", next_on_a_shared_server(machine, [](std::size_t) { return 0.7; }).rows));
  EXPECT_THAT(as_a_fleet(files).failed_hosts, ElementsAre("sick"));
}

TEST(ReportSimulation, AHealthyFleetOf500FailsAtMostOnceInTwenty) {
#ifndef NDEBUG
  GTEST_SKIP() << "A fleet of this size takes a debug build several seconds.";
#endif
  std::vector<Noise> cases{{.deviation = 0.03, .outliers = 0.01, .between_runs = 0.01}};
  if (scaled(1) > 1) {
    cases.insert(cases.end(), {{0.01, 3},
                               {0.01, 5, 0.05},
                               {0.03, 5},
                               {0.03, 3, 0.05},
                               {0.1, 3},
                               {0.1, 3, 0.01},
                               {0.1, 5, 0.05},
                               {0.1, 5, 0.01, 0, true}});
  }
  for (const Noise& noise : cases) {
    Simulator machine(noise, 274, 2);
    const Outcomes outcomes = outcomes_of("A healthy fleet", noise, scaled(1), [&] {
      Files files;  // Each node is also about 1% faster or slower than the next in all its rows.
      for (int node = 0; node < 500; ++node)
        files.emplace_back(machine.next(machine.scatter(0.01)));
      return status_as_a_fleet(files);
    });
    EXPECT_LE(20 * outcomes.failed, scaled(1));
  }
}

}  // namespace
}  // namespace assay::report::made_up
