// What a shared server may do to a healthy run, and what it does not excuse.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "judge/row_changes.hpp"
#include "made_up.hpp"

namespace assay::report::made_up {
namespace {

constexpr std::string_view two_threads = R"("assay_format": "2", "threads": "2")";

/// How far the other rows move between the two runs, at most, in either direction.
constexpr double disturbed = 0.2;
constexpr double undisturbed = 0.01;

/// Holds a run against one in which each repetition of the family "probe" took `before`
/// milliseconds. It has `probes` rows, and comes before 400 rows of five other families.
RunChanges changes_of_probes(std::string_view context, double movement, double before,
                             const std::vector<double>& after, int probes = 1) {
  const auto run_of = [&](const std::vector<double>& probe_times, double moved) {
    std::vector<std::string> entries;
    const auto add = [&](const std::string& name, double milliseconds) {
      entries.push_back(
          fmt::format(R"("name": "{}", "real_time": {}, "time_unit": "ms")", name, milliseconds));
    };
    for (int row = 0; row < probes; ++row) {
      for (const double time : probe_times) add(fmt::format("probe/op{}/v/t/1", row), time);
    }
    for (int row = 0; row < 400; ++row) {
      const double level = 50 * std::exp(moved * (row % 21 - 10) / 10);
      for (const double noise : {0.99, 0.995, 1.0, 1.005, 1.01}) {
        add(fmt::format("f{}/op{}/v/t/1", row / 80, row), level * noise);
      }
    }
    return parse_results(json(entries, context), "run.json");
  };
  return run_changes(run_of(std::vector(5, before), 0), run_of(after, movement), Tolerances());
}

RowVerdict verdict_on(std::string_view context, double movement, double before,
                      const std::vector<double>& after) {
  return changes_of_probes(context, movement, before, after).rows.at(0).verdict;
}

TEST(ReportDisturbance, ExcusesAStallOfUpToThreeMilliseconds) {
  EXPECT_EQ(verdict_on(two_threads, disturbed, 0.002, std::vector(5, 1.15)), RowVerdict::too_noisy);
  EXPECT_EQ(verdict_on(two_threads, disturbed, 0.1, std::vector(5, 3.05)), RowVerdict::too_noisy);
  EXPECT_EQ(verdict_on(two_threads, disturbed, 0.1, std::vector(5, 3.15)), RowVerdict::slower);
  EXPECT_EQ(verdict_on(two_threads, disturbed, 10, std::vector(5, 300.0)), RowVerdict::slower);
}

TEST(ReportDisturbance, StallsInSomeRepetitionsMakeNoRowUnstable) {
  EXPECT_EQ(verdict_on(two_threads, disturbed, 0.01, {0.01, 0.01, 0.01, 1, 1.5}),
            RowVerdict::unchanged);
  EXPECT_EQ(verdict_on(two_threads, disturbed, 0.01, {0.01, 0.01, 0.01, 4, 5}),
            RowVerdict::unstable);
}

TEST(ReportDisturbance, NoStallIsExcusedOnAQuietMachine) {
  EXPECT_EQ(verdict_on(two_threads, undisturbed, 0.1, std::vector(5, 0.12)), RowVerdict::slower);
  EXPECT_EQ(verdict_on(two_threads, undisturbed, 0.01, {0.01, 0.01, 0.01, 1, 1.5}),
            RowVerdict::unstable);
}

TEST(ReportDisturbance, NoStallIsExcusedWhereNoHostThreadWaitsForAnother) {
  for (const std::string_view context :
       {R"("assay_format": "2", "threads": "1")", R"("threads": "2")",
        R"("assay_format": "2", "threads": "2", "device_id": "0000:01:00.0")"}) {
    EXPECT_EQ(verdict_on(context, disturbed, 0.002, std::vector(5, 1.15)), RowVerdict::slower)
        << context;
  }
}

TEST(ReportDisturbance, MovesASmallFamilyAsFarAsARowButNotALargeOne) {
  const auto probes_are_slow = [](int rows, double movement, double before, double after) {
    const RunChanges changes =
        changes_of_probes(two_threads, movement, before, std::vector(5, after), rows);
    return std::ranges::count(changes.slow_scopes, "the family probe", &SlowScope::name) == 1;
  };
  EXPECT_FALSE(probes_are_slow(8, disturbed, 10, 22));
  EXPECT_TRUE(probes_are_slow(8, disturbed, 10, 50));
  EXPECT_TRUE(probes_are_slow(40, disturbed, 10, 22));
  EXPECT_TRUE(probes_are_slow(8, undisturbed, 10, 11));
  // A stall is brief, so it does not excuse a whole family of short rows.
  EXPECT_TRUE(probes_are_slow(8, disturbed, 0.002, 1));
}

}  // namespace
}  // namespace assay::report::made_up
