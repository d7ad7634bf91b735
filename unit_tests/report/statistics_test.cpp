// The verdict's error rates, on seeded runs of 274 rows. ASSAY_SIMULATION_SCALE=100 in the
// environment makes a hundred times as many, which is how the manual's figures are measured.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numbers>

#include "judge/fleet/judge.hpp"
#include "judge/row_changes.hpp"
#include "judge/statistics/distributions.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

int scaled(int trials) {
  const char* const scale = std::getenv("ASSAY_SIMULATION_SCALE");
  return trials * (scale != nullptr ? std::stoi(scale) : 1);
}

/// Runs `fails` so many times, and prints and returns how often it was true.
template <class Trial>
int count_failures(std::string_view what, const Noise& noise, int trials, Trial fails) {
  int failures = 0;
  for (int trial = 0; trial < trials; ++trial) failures += fails() ? 1 : 0;
  std::cout << fmt::format(
      "{}; noise {}{:g}%, {} repetitions, {:g}% outliers, {:g}% between runs: {} of {} fail\n",
      what, noise.is_mixed ? "up to " : "", 100 * noise.deviation, noise.repetitions,
      100 * noise.outliers, 100 * noise.between_runs, failures, trials);
  return failures;
}

bool fails_against(const Results& baseline, const Results& result) {
  const RunChanges changes = run_changes(baseline, result, Tolerances());
  return !changes.slow_scopes.empty() ||
         std::ranges::any_of(changes.rows,
                             [](const RowChange& row) { return fails_node(row.verdict, false); });
}

TEST(ReportDistributions, MatchTheirClosedFormsAndTables) {
  constexpr double pi = std::numbers::pi;
  for (const double t : {-2.0, 0.0, 0.3, 1.0, 5.0, 400.0}) {
    EXPECT_NEAR(student_tail(t, 1), 0.5 - std::atan(t) / pi, 1e-9) << t;
    EXPECT_NEAR(student_tail(t, 2), 0.5 - t / (2 * std::sqrt(2 + t * t)), 1e-9) << t;
  }
  EXPECT_NEAR(student_tail(5, 1e6) / (std::erfc(5 / std::numbers::sqrt2) / 2), 1, 1e-3);
  EXPECT_NEAR(student_quantile(0.025, 10), 2.228, 1e-3);
  EXPECT_NEAR(digamma(1), -std::numbers::egamma, 1e-7);
  EXPECT_NEAR(trigamma(0.5), pi * pi / 2, 1e-7);
  EXPECT_NEAR(inverse_trigamma(pi * pi / 6), 1, 1e-5);
  EXPECT_NEAR(std::exp(log_choose(5, 2)), 10, 1e-9);
}

TEST(ReportPooling, RowsThatAreAlikeShareTheirNoiseAndOthersKeepTheirOwn) {
  std::vector<Variance> alike(100, {9e-4, 4});
  alike[0].value = 1e-5;
  moderate(alike);
  EXPECT_GT(alike[0].value, 8e-4);
  EXPECT_GT(alike[0].degrees, 100);

  std::vector<Variance> unlike(100, {1e-2, 4});
  std::fill_n(unlike.begin(), 50, Variance{1e-6, 4});
  moderate(unlike);
  EXPECT_LT(unlike.front().value, 1e-5);
  EXPECT_GT(unlike.back().value, 8e-3);
}

TEST(ReportSimulation, HealthyRunsFailAtMostOnceInAHundred) {
  std::vector<Noise> cases{{.deviation = 0.1, .repetitions = 3, .outliers = 0.02, .is_mixed = true},
                           {.deviation = 0.1, .is_mixed = true},
                           {.deviation = 0.01, .between_runs = 0.03}};
  for (const double deviation : {0.01, 0.03, 0.1}) {
    for (const int repetitions : {3, 5}) {
      for (const double outliers : {0.0, 0.01, 0.05})
        cases.push_back({deviation, repetitions, outliers});
    }
  }
  const int trials = scaled(20);
  int all_failures = 0;
  std::uint64_t seed = 0;
  for (const Noise& noise : cases) {
    Simulator machine(noise, 274, ++seed);
    Results baseline = machine.next();
    const int failures = count_failures("Healthy", noise, trials, [&] {
      const Results before = std::exchange(baseline, machine.next());
      return fails_against(before, baseline);
    });
    EXPECT_LE(failures, std::max(trials / 100, 1));
    all_failures += failures;
  }
  EXPECT_LE(100 * all_failures, trials * std::ssize(cases));
}

/// Expects that `percent` of the runs whose rows have `speed_of(row)` fail.
void expect_caught(int percent, std::string_view what, const Noise& noise,
                   double (*speed_of)(std::size_t)) {
  Simulator machine(noise);
  const int trials = scaled(40);
  const int caught = count_failures(what, noise, trials, [&] {
    const Results baseline = machine.next();
    return fails_against(baseline, machine.next_with(speed_of));
  });
  EXPECT_GE(100 * caught, percent * trials) << what;
}

TEST(ReportSimulation, OneRow13PercentSlowerIsCaughtNineTimesInTen) {
  expect_caught(90, "One row 13% slower", {.deviation = 0.03},
                [](std::size_t row) { return row == 99 ? 0.87 : 1; });
}

TEST(ReportSimulation, AllRows8PercentSlowerAreCaught99TimesInAHundred) {
  expect_caught(99, "All rows 8% slower", {.deviation = 0.05}, [](std::size_t) { return 0.92; });
}

TEST(ReportSimulation, AFamily8PercentSlowerIsCaughtNineTimesInTen) {
  expect_caught(90, "40 rows 8% slower", {.deviation = 0.05},
                [](std::size_t row) { return row < 40 ? 0.92 : 1; });
}

TEST(ReportSimulation, ChangesInHalfOfTheRowsDoNotPassForNoise) {
  Simulator machine({.deviation = 0.02});
  const Results baseline = machine.next();
  for (const double others : {0.75, 1.3}) {
    const Results result = machine.next_with([&](std::size_t row) {
      return row == 0 ? 0.85 : row % 2 == 1 ? others : 1;
    });
    EXPECT_EQ(run_changes(baseline, result, Tolerances()).rows[0].verdict, RowVerdict::slower)
        << others;
  }
}

/// As measured on a virtual machine: a family's rows move together by 8%, and each by 8% more, but
/// one in twenty by three times that.
Results next_on_a_shared_server(Simulator& machine, double (*speed_of)(std::size_t)) {
  double of_family = 1;
  return machine.next_with([&](std::size_t row) {
    if (row % 40 == 0) of_family = machine.scatter(0.08);
    const double own = std::exp(machine.scatter(row % 20 == 7 ? 0.24 : 0.08) - 1);
    return of_family * own * speed_of(row);
  });
}

int failures_on_a_shared_server(std::string_view what, double (*speed_of)(std::size_t)) {
  const Noise noise{.deviation = 0.03, .repetitions = 3};
  Simulator machine(noise);
  return count_failures(what, noise, scaled(20), [&] {
    const Results baseline = next_on_a_shared_server(machine, [](std::size_t) { return 1.0; });
    return fails_against(baseline, next_on_a_shared_server(machine, speed_of));
  });
}

TEST(ReportSimulation, ASharedServerPassesButItsLargeLossesDoNot) {
  EXPECT_LE(failures_on_a_shared_server("Shared, healthy", [](std::size_t) { return 1.0; }),
            scaled(20) / 10);
  EXPECT_GE(failures_on_a_shared_server("Shared, all 30% slower", [](std::size_t) { return 0.7; }),
            scaled(18));
  EXPECT_GE(failures_on_a_shared_server("Shared, one row at a tenth",
                                        [](std::size_t row) { return row == 99 ? 0.1 : 1; }),
            scaled(18));
}

TEST(ReportSimulation, AFleetOfSharedServersIsNotSplitAndItsSickNodeFails) {
  Simulator machine({.deviation = 0.03, .repetitions = 3});
  FleetBuilder builder;
  for (int node = 0; node < 10; ++node) {
    builder.add(next_on_a_shared_server(machine, [](std::size_t) { return 1.0; }));
  }
  builder.add(next_on_a_shared_server(machine, [](std::size_t) { return 0.7; }));
  const Fleet fleet = std::move(builder).finish();
  const FleetVerdict verdict = judge_fleet(fleet, {});
  EXPECT_EQ(verdict.groups.at(0).failing_nodes(), 1U);
  EXPECT_EQ(verdict.groups[0].nodes[0].node, &verdict.groups[0].group->nodes.back());
  EXPECT_THAT(verdict.groups[0].warnings, testing::Contains(testing::HasSubstr("both ways")));
}

TEST(ReportSimulation, LossesOfEverySizeWithoutGainsAreNoDisturbance) {
  Simulator machine({.deviation = 0.02});
  const Results baseline = machine.next();
  const Results result =
      machine.next_with([](std::size_t row) { return 1 - static_cast<double>(row % 10) / 20; });
  EXPECT_EQ(run_changes(baseline, result, Tolerances()).disturbance.value, 0);
  EXPECT_TRUE(fails_against(baseline, result));
}

/// Each node is also about 1% faster or slower than the next in all its rows.
bool healthy_fleet_fails(Simulator& machine) {
  FleetBuilder builder;
  for (int node = 0; node < 500; ++node) builder.add(machine.next(machine.scatter(0.01)));
  const Fleet fleet = std::move(builder).finish();
  return judge_fleet(fleet, {}).groups.at(0).failing_nodes() > 0;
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
    Simulator machine(noise);
    const int failures = count_failures("A healthy fleet", noise, scaled(1),
                                        [&] { return healthy_fleet_fails(machine); });
    EXPECT_LE(20 * failures, scaled(1));
  }
}

}  // namespace
}  // namespace assay::report::made_up
