#include <gmock/gmock.h>

#include <functional>

#include "judge/history/history_report.hpp"
#include "model/history.hpp"
#include "render/charts/charts.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// Months of 28 nights.
Context on_night(int night) {
  return {{"date", fmt::format("2026-{:02}-{:02}T02:00:00+00:00", night / 28 + 1, night % 28 + 1)},
          {"host_name", "n1"},
          {"driver", night < 40 ? "570" : "580"},
          {"gpu_temperature_c", std::to_string(night)}};
}

/// Its rows have 1% of noise, and scatter by 0.5% more from night to night.
History simulated_nights(int nights, std::size_t rows,
                         const std::function<double(int, std::size_t)>& speed,
                         std::uint64_t seed = 1) {
  Simulator machine({.deviation = 0.01, .between_runs = 0.005}, rows, seed);
  HistoryBuilder builder;
  for (int night = nights - 1; night >= 0; --night) {
    builder.add(
        machine.next_with([&](std::size_t row) { return speed(night, row); }, on_night(night)));
  }
  return std::move(builder).finish();
}

History nights_of(const std::vector<std::vector<Row>>& nights) {
  HistoryBuilder builder;
  int night = 0;
  for (const std::vector<Row>& rows : nights) builder.add(run(rows, on_night(night++)));
  return std::move(builder).finish();
}

Report judged(const History& history, const Criteria& criteria = {}) {
  return history_report(history, find_trends(history, criteria.tolerances), criteria);
}

double step_and_creep(int night, std::size_t /*row*/) {
  return (night < 40 ? 1 : 0.96) * (1 - 0.04 * night / 88);
}

TEST(ReportHistory, NamesTheNightOfAStepWhatChangedThenAndTheCreep) {
  const History history = simulated_nights(89, 60, step_and_creep);
  const Report report = judged(history);
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_THAT(report.headline(),
              ContainsRegex("the whole run is (7.[6-9]|8.[01])% below an earlier level"));
  EXPECT_THAT(printed(report),
              ContainsRegex("2026-02-13T02:00:00.00:00 .run-49.json. the whole run "
                            "-(3.[89]|4.[012])% driver: 570 to 580\n"));
  EXPECT_THAT(printed(report), ContainsRegex("the whole run -(3.[7-9]|4.[0-3])% 89 2026-01-01"));
  EXPECT_THAT(report.failed_hosts, testing::ElementsAre("n1"));
  EXPECT_EQ(judged(history, {Tolerances({"12"})}).status, exit_ok);
  EXPECT_THAT(history_charts(history, find_trends(history, Tolerances())),
              HasSubstr("<title>2026-02-13T02:00:00+00:00 (run-49.json)</title>"));
}

TEST(ReportHistory, TellsOneRowsStepFromItsCreep) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Trend row =
        find_trends(simulated_nights(89, 1, step_and_creep, seed), Tolerances()).rows[0];
    ASSERT_EQ(row.steps().size(), 1U) << seed;
    EXPECT_NEAR(static_cast<double>(row.steps()[0].run), 40, 1) << seed;
    EXPECT_NEAR(row.steps()[0].change, -0.04, 0.01) << seed;
    EXPECT_NEAR(row.creep(), -0.04, 0.015) << seed;
    EXPECT_TRUE(row.is_slower()) << seed;
  }
}

TEST(ReportHistory, ASteadyMachinePassesDespiteABadNight) {
  const Report report = judged(
      simulated_nights(60, 60, [](int night, std::size_t) { return night == 30 ? 0.5 : 1; }));
  EXPECT_EQ(report.verdict(), "PASS: 60 rows within the tolerance");
}

TEST(ReportHistory, OnlyTheLatestLevelFails) {
  const auto with_dip = [](int from, int to) {
    return judged(simulated_nights(50, 8, [&](int night, std::size_t row) {
      return row == 5 && night >= from && night < to ? 0.8 : 1;
    }));
  };
  EXPECT_EQ(with_dip(20, 25).verdict(), "PASS: 8 rows within the tolerance; 2 steps");
  EXPECT_EQ(with_dip(49, 50).verdict(), "FAIL: 1 row slower; 7 rows within the tolerance; 1 step");
  EXPECT_THAT(printed(with_dip(20, 50)),
              ContainsRegex("2026-01-21T[^ ]* [^ ]* f0/op1/v1/t/1 -(19|20)"));
}

TEST(ReportHistory, AShortOneIsJudgedByItsRepetitions) {
  EXPECT_EQ(judged(nights_of({{steady("a", 100)}, {steady("a", 90)}})).status, exit_slower);
  EXPECT_EQ(judged(nights_of({{steady("a", 100)}, {steady("a", 96)}})).status, exit_ok);
  EXPECT_EQ(
      judged(nights_of({{row("a", {80, 90, 100, 110, 120})}, {row("a", {70, 80, 90, 100, 110})}}))
          .status,
      exit_ok);
  EXPECT_THAT(judged(nights_of({{steady("a", 0)}, {steady("a", 0)}})).verdict(),
              HasSubstr("not judged"));
  const History one = nights_of({{steady("a", 100)}});
  EXPECT_THAT(judged(one).verdict(), HasSubstr("not judged"));
  EXPECT_EQ(judged(one, {.strict = true}).status, exit_slower);
}

TEST(ReportHistory, RunsThatDifferByMoreThanTheirRepetitionsPassFromTheSecondOn) {
  Simulator machine({.deviation = 0.01, .outliers = 0.01, .between_runs = 0.03}, 100);
  HistoryBuilder builder;
  for (int night = 0; night < 7; ++night) {
    builder.add(machine.next(1, on_night(night)));
    EXPECT_EQ(judged(HistoryBuilder(builder).finish()).status, exit_ok) << night;
  }
}

TEST(ReportHistory, TheLatestRunMustBeRightAndWhole) {
  const std::vector<Row> whole{steady("a", 1), steady("b", 1)};
  EXPECT_EQ(judged(nights_of({whole, {wrong("a"), steady("b", 1)}})).status, exit_wrong);
  EXPECT_THAT(
      judged(nights_of({whole, whole, {row("a", {1, 1, 1, 0.1, 0.1}), steady("b", 1)}})).verdict(),
      HasSubstr("FAIL: 1 row unstable"));
  EXPECT_EQ(judged(nights_of({{wrong("a"), steady("b", 1)}, whole})).status, exit_ok);
  EXPECT_THAT(judged(nights_of({whole, {steady("a", 1)}})).verdict(),
              HasSubstr("FAIL: 1 row missing"));
  EXPECT_THAT(judged(nights_of({{steady("a", 1)}, whole})).verdict(), Not(HasSubstr("FAIL")));
}

TEST(ReportHistory, RefusesRanksOrGpusSideBySideButNotOnesThatChangeOverNight) {
  for (const char* place : {"rank", "device_id"}) {
    HistoryBuilder builder;
    const auto add = [&](const char* which, const char* date) {
      builder.add(run({steady("a", 1)}, {{place, which}, {"date", date}}));
    };
    add("0", "2026-03-01T02:00:00Z");
    add("0", "2026-03-01T02:03:00Z");
    add("7", "2026-03-02T02:00:00Z");
    EXPECT_EQ(HistoryBuilder(builder).finish().runs.size(), 3U);
    add("1", "2026-03-01T02:03:20Z");
    EXPECT_THAT([&] { HistoryBuilder(builder).finish(); },
                testing::ThrowsMessage<InputError>(HasSubstr("two ranks or GPUs")));
  }
}

TEST(ReportHistory, OrdersRunsByTheirTimeWhateverTheirZone) {
  HistoryBuilder builder;
  builder.add(run({steady("a", 1)}, {{"date", "2026-03-01T01:00:00-05:00"}}));
  builder.add(run({steady("a", 2)}, {{"date", "2026-03-01T05:00:00Z"}}));
  EXPECT_THROW(builder.add(run({steady("a", 3)}, {{"date", "03/01/2026"}})), InputError);
  const History history = std::move(builder).finish();
  EXPECT_EQ(history.runs.back().samples[0].rate.median, 1);
  EXPECT_EQ(history.latest.rows[0].rate.median, 1);
}

}  // namespace
}  // namespace assay::report::made_up
