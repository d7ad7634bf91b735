#include <gmock/gmock.h>

#include <algorithm>

#include "judge/fleet/fleet_report.hpp"
#include "render/charts/charts.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ReportFleet : public testing::Test {
 protected:
  void add(const std::string& host, std::vector<Row> rows, Context context = {}) {
    context.insert(
        {{"host_name", host}, {"device", "H100"}, {"backend", "Cuda"}, {"driver", "580"}});
    builder_.add(run(std::move(rows), std::move(context)));
  }

  void add_healthy(int count) {
    for (int i = 0; i < count; ++i)
      add(fmt::format("ok{}", i), {steady("a", 100), steady("b", 50)});
  }

  /// Nodes n0, n1, ... of 12 rows with 1% of noise, which also differ by 0.5% among themselves.
  template <class SpeedOf>
  void add_simulated(int count, SpeedOf speed_of) {
    for (int i = 0; i < count; ++i) {
      add(fmt::format("n{}", i), machine_.next(speed_of(i) * machine_.scatter(0.005)).rows);
    }
  }

  /// The report is good until the next call.
  Report judge(const std::vector<std::string>& tolerances = {}) {
    asked_.criteria.tolerances = Tolerances(tolerances);
    fleet_ = FleetBuilder(builder_).finish(unreadable_);
    verdict_ = judge_fleet(fleet_, asked_);
    return fleet_report(verdict_, fleet_.unreadable, asked_);
  }

  Simulator machine_{{.deviation = 0.01}, 12};
  FleetBuilder builder_;
  std::vector<std::string> unreadable_;
  FleetCriteria asked_;
  Fleet fleet_;
  FleetVerdict verdict_;
};

TEST_F(ReportFleet, NamesTheHostDeviceAndRowThatLag) {
  add_healthy(4);
  add("close", {steady("a", 96), steady("b", 500)});
  add("slow", {steady("a", 100), steady("b", 47)}, {{"device_id", "0000:19:00.0"}});
  const Report report = judge();
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_EQ(report.headline(), "1 node slow or lacking rows; 5 nodes ok");
  EXPECT_THAT(printed(report),
              HasSubstr("slow GPU 0000:19:00.0 b -6.0%: 47.0 B/s against 50.0 B/s\n"));
  EXPECT_EQ(judge({"b=7"}).status, exit_ok);
  EXPECT_THROW(judge({"c=7"}), InputError);
}

TEST_F(ReportFleet, EachKindOfHardwareHasItsOwnMedian) {
  add_healthy(3);
  add("older", {steady("a", 40)}, {{"device", "V100"}});
  const Report report = judge();
  EXPECT_EQ(report.status, exit_ok);
  EXPECT_EQ(report.headline(), "3 nodes ok; 1 node not judged");
  EXPECT_THAT(printed(report), HasSubstr("Not judged\n Node Kind File\n older V100 (Cuda)"));
  asked_.criteria.strict = true;
  EXPECT_EQ(judge().verdict(), "FAIL: 1 node not judged; 3 nodes ok");
  asked_.criteria.requirements = Requirements({"a=30B/s"});
  EXPECT_EQ(judge().verdict(), "PASS: 4 nodes ok");
}

TEST_F(ReportFleet, ANodeThatIsSetUpDifferentlyIsStillCompared) {
  add_healthy(3);
  add("stale", {steady("a", 80), steady("b", 50)}, {{"driver", "570"}});
  const Report report = judge();
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_THAT(printed(report), HasSubstr("driver 580 570 stale\n"));
}

TEST_F(ReportFleet, ARowIsMissingOnlyIfHalfOfTheNodesHaveIt) {
  add_healthy(3);
  add("extra", {steady("a", 100), steady("b", 50), steady("c", 1)});
  EXPECT_EQ(judge().status, exit_ok);
  add("short", {steady("a", 100)});
  EXPECT_EQ(judge().status, exit_slower);
  EXPECT_THAT(printed(judge()), HasSubstr("short b missing\n"));
}

TEST_F(ReportFleet, WrongComesBeforeUnreadableAndThatBeforeIncomplete) {
  add("stopped", {steady("a", 100)}, {{"assay_incomplete", "true"}});
  EXPECT_EQ(judge().status, exit_slower);
  unreadable_.emplace_back("cut.json: truncated");
  EXPECT_EQ(judge().status, exit_usage);
  add("broken", {wrong("a")});
  EXPECT_EQ(judge().status, exit_wrong);
  EXPECT_THAT(printed(judge()), HasSubstr("broken a index 7 is 1, expected 2\n"));
}

TEST_F(ReportFleet, ARowThatIsNoisyEverywhereDoesNotFailWhereItLooksSteady) {
  for (const char* host : {"n1", "n2", "n3"}) add(host, {row("a", {80, 90, 100, 110, 120})});
  add("lucky", {steady("a", 80)});
  EXPECT_EQ(judge().verdict(), "PASS: 4 nodes ok; 1 row too noisy to tell");
  asked_.criteria.strict = true;
  EXPECT_EQ(judge().status, exit_slower);
}

TEST_F(ReportFleet, TheHeatMapOfAThousandNodesNamesTheFailingOnesAndStaysSmall) {
  add_healthy(999);
  add("slow", {steady("a", 100), steady("b", 25)});
  judge();
  const std::string map = heat_maps(verdict_.groups);
  EXPECT_THAT(map, HasSubstr(">slow</text>"));
  EXPECT_THAT(map, HasSubstr(R"(<rect class="far-behind")"));
  EXPECT_THAT(map, HasSubstr("999 passing nodes"));
  EXPECT_THAT(map, Not(HasSubstr(">ok0<")));
  EXPECT_LT(std::ranges::count(map, '\n'), 150);
}

TEST_F(ReportFleet, OneThatIsSlowThroughoutFailsOnlyAgainstABaseline) {
  add_simulated(500, [](int) { return 0.85; });
  add("other", {steady("a", 1)}, {{"device", "A100"}});
  EXPECT_EQ(judge().status, exit_ok);
  asked_.baseline = machine_.next(1, {{"device", "H100"}, {"backend", "Cuda"}});
  const Report report = judge();
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_EQ(report.failed_hosts.size(), 500U);
  EXPECT_THAT(printed(report), HasSubstr("% slower than the baseline"));
}

TEST_F(ReportFleet, NamesTheHardwareThatItsBaselineDoesNotCover) {
  add_healthy(3);
  for (const char* host : {"p1", "p2", "p3"}) add(host, {steady("a", 60)}, {{"device", "PCIe"}});
  asked_.baseline = run({steady("a", 100)}, {{"device", "H100"}, {"backend", "Cuda"}});
  EXPECT_EQ(judge().status, exit_ok);
  EXPECT_THAT(printed(judge()), HasSubstr("PCIe (Cuda): not held against the baseline"));
  asked_.criteria.strict = true;
  EXPECT_EQ(judge().verdict(), "FAIL: 3 nodes not judged; 3 nodes ok");
}

TEST_F(ReportFleet, MustHaveTheRowsOfABaselineThatIsSound) {
  add_healthy(3);
  asked_.baseline = run({steady("a", 100), steady("c", 1)});
  EXPECT_THAT(printed(judge()), HasSubstr("ok2 c missing\n"));
  for (const Row& unsound : {wrong("a"), steady("a", 0), unmeasured("a", RowState::skipped, "")}) {
    asked_.baseline = run({unsound});
    EXPECT_THROW(judge(), InputError);
  }
}

TEST_F(ReportFleet, ASlowMajorityIsNamedAsASplitAndFails) {
  add_simulated(500, [](int i) { return i % 5 < 3 ? 0.85 : 1; });
  const Report report = judge();
  EXPECT_EQ(report.verdict(),
            "FAIL: 300 nodes slow or lacking rows; the fleet is split; 200 nodes ok");
  EXPECT_THAT(
      printed(report),
      ContainsRegex(
          "split in the whole run: 300 nodes .n0, .* are 1[45]..% slower than the other 200"));
  EXPECT_TRUE(report.failed_hosts.contains("n2") && !report.failed_hosts.contains("n3"));
}

TEST_F(ReportFleet, ALargeSlowMinorityDoesNotPassForScatter) {
  for (const int slow : {25, 40, 50}) {
    builder_ = {};
    add_simulated(100,
                  [&](int i) { return (i * 7 % 100 < slow ? 0.88 : 1) * machine_.scatter(0.01); });
    EXPECT_EQ(std::ssize(judge().failed_hosts), slow);
  }
}

TEST_F(ReportFleet, OneFastNodeIsNamedButFailsNoOther) {
  add_simulated(20, [](int i) { return i == 7 ? 1.2 : 1; });
  EXPECT_EQ(judge().status, exit_ok);
  EXPECT_THAT(printed(judge()), ContainsRegex("n7: [0-9.]*% faster than the rest"));
}

TEST_F(ReportFleet, ARackThatLagsWithinTheToleranceIsNamedAsAGroup) {
  add_simulated(500, [](int i) { return i >= 96 && i < 128 ? 0.96 : 1; });
  const Report report = judge();
  EXPECT_THAT(report.headline(), HasSubstr("1 group of hosts lagging together"));
  EXPECT_THAT(printed(report),
              ContainsRegex("n96 to n127: 32 hosts lag the rest by (3.[7-9]|4.[0-3])%"));
}

TEST_F(ReportFleet, NodesThatThrottleAreUnstableAndTheCauseIsNamed) {
  add_simulated(20, [](int) { return 1; });
  std::vector<Row> sinking = machine_.next().rows;
  for (Row& each : sinking) each.rate = summarise({100, 100, 100, 60, 60});
  add("hot1", sinking, {{"gpu_throttle_reasons", "hw_slowdown"}});
  add("hot2", sinking);
  const Report report = judge();
  EXPECT_EQ(report.verdict(),
            "FAIL: 2 nodes unstable; the GPU's condition explains 1 failure; 20 nodes ok");
  EXPECT_THAT(printed(report),
              HasSubstr("hot1 12 rows unstable the GPU was throttled (hw_slowdown)"));
}

TEST_F(ReportFleet, EachNodeMustReachTheFloorsAndHaveTheirRows) {
  add_healthy(3);
  add("other", {steady("c", 100)}, {{"device", "A100"}});
  asked_.criteria.requirements = Requirements({"b=40B/s"});
  EXPECT_THAT(judge().failed_hosts, ElementsAre("other"));
  asked_.criteria.requirements = Requirements({"*=60B/s"});
  EXPECT_THAT(judge().failed_hosts, ElementsAre("ok0", "ok1", "ok2"));
  for (const char* floor : {"d=1B/s", "a=50%"}) {
    asked_.criteria.requirements = Requirements({floor});
    EXPECT_THROW(judge(), InputError) << floor;
  }
}

TEST_F(ReportFleet, NamesMissingRanksAndTheHostThatIsShortOfOne) {
  for (const int rank : {0, 1, 2, 4, 5}) {
    add(fmt::format("n{}", rank / 2), {steady("a", 1)}, {{"rank", std::to_string(rank)}});
  }
  EXPECT_THAT(judge().verdict(), testing::StartsWith("FAIL: rank 3 is missing"));
  EXPECT_EQ(judge().status, exit_slower);
  EXPECT_THAT(judge().failed_hosts, ElementsAre("n1"));
  add("n1", {steady("a", 1)}, {{"rank", "3"}});
  asked_.roster.ranks = 6;
  EXPECT_EQ(judge().status, exit_ok);
  asked_.roster.ranks = 4'000'000'000;
  EXPECT_THAT(judge().verdict(), HasSubstr("ranks 6 to 3999999999 are missing"));
}

TEST_F(ReportFleet, NamesAHostThatIsShortOfAResultWhereTheRanksHaveNoGap) {
  int rank = 0;
  for (const char* host : {"c1", "c2", "c3"}) {
    add(host, {steady("a", 1)}, {{"rank", std::to_string(rank++)}, {"device", "A100"}});
  }
  for (const char* host : {"n1", "n1", "n2", "n2", "n3"}) {
    add(host, {steady("a", 1)}, {{"rank", std::to_string(rank++)}});
  }
  EXPECT_EQ(judge().status, exit_ok);
  EXPECT_THAT(printed(judge()), HasSubstr(" n3: left fewer results than most hosts"));
  asked_.criteria.strict = true;
  EXPECT_THAT(judge().verdict(), HasSubstr("FAIL: n3 left 1 of the usual 2 results"));
  EXPECT_THAT(judge().failed_hosts, ElementsAre("n3"));
  asked_.roster.ranks = 8;
  EXPECT_EQ(judge().verdict(), "PASS: 8 nodes ok");
}

TEST_F(ReportFleet, CountsTheResultsOfSeparateJobsAndNamesMissingHosts) {
  for (const char* host : {"n1.site.org", "n2", "N3"}) add(host, {steady("a", 1)}, {{"rank", "0"}});
  asked_.roster = {3, {"n1", "n2.site.org", "n3"}};
  EXPECT_EQ(judge().verdict(), "PASS: 3 nodes ok");
  asked_.roster = {4};
  EXPECT_THAT(judge().verdict(), HasSubstr("FAIL: only 3 of 4 ranks left a result"));
  asked_.roster = {0, {"n1", "n4"}};
  EXPECT_THAT(judge().verdict(), HasSubstr("FAIL: n4 left no result"));
  EXPECT_THAT(judge().failed_hosts, ElementsAre("n4"));
}

TEST_F(ReportFleet, AGpuOrAResultThatAppearsTwiceIsNoPass) {
  const auto add_twice = [&](Context first, Context second) {
    builder_ = {};
    add("n1", {steady("a", 1)}, std::move(first));
    add("n1", {steady("a", 1)}, std::move(second));
    return judge();
  };
  const Context rank_0{{"rank", "0"}, {"device_id", "19"}};
  EXPECT_THAT(printed(add_twice(rank_0, {{"rank", "1"}, {"device_id", "19"}})),
              HasSubstr("rank 1 GPU 19 the same GPU as"));
  EXPECT_EQ(judge().status, exit_slower);
  EXPECT_EQ(add_twice(rank_0, {{"rank", "1"}, {"device_id", "3b"}}).status, exit_ok);
  EXPECT_THAT(printed(add_twice({}, {})), HasSubstr("the same result as"));
  const auto slice = [](const char* rank, const char* uuid) {
    return Context{{"rank", rank}, {"device_id", "19"}, {"gpu_uuid", uuid}};
  };
  EXPECT_EQ(add_twice(slice("0", "MIG-a"), slice("1", "MIG-b")).status, exit_ok);
  EXPECT_EQ(add_twice(slice("0", "MIG-a"), slice("1", "MIG-a")).status, exit_slower);
}

TEST_F(ReportFleet, OneReportSaysWhichNodesAreWrongAndWhichAreSlow) {
  add_healthy(4);
  add("slow", {steady("a", 80), steady("b", 50)});
  for (const char* host : {"ok0", "ok1", "ok2", "slow", "unmeasured"}) {
    builder_.add(tests_of(host, {"passed", "known_defect"}));
  }
  builder_.add(tests_of("ok1", {"hung"}));
  const Report report = judge();
  EXPECT_EQ(report.status, exit_wrong);
  EXPECT_EQ(report.headline(),
            "1 node WRONG; 1 node slow or lacking rows; 2 nodes lacking tests or benchmarks; 2 "
            "nodes ok; 1 known defect");
  EXPECT_THAT(report.failed_hosts, ElementsAre("ok1", "ok3", "slow", "unmeasured"));
  EXPECT_THAT(printed(report), HasSubstr("ok1 KokkosRange/Cuda.Test0 hung: said so\n"));
  EXPECT_THAT(printed(report), HasSubstr("ok3 no result of the tests"));
  std::ostringstream csv;
  write_csv(report, csv);
  EXPECT_THAT(csv.str(), HasSubstr("ok1,,,run.json,test,KokkosRange/Cuda.Test0,hung,1,"));
  EXPECT_THAT(csv.str(), HasSubstr("slow,,,run.json,row,a,slower,1,bytes,80,,100,-0.2\n"));
  EXPECT_THAT(csv.str(), HasSubstr("ok0,,,run.json,row,b,unchanged,0,bytes,50,,50,0\n"));
}

TEST_F(ReportFleet, ANodeMustRunAsManyTestsAsItsPeers) {
  for (const char* host : {"n1", "n2", "n3"})
    builder_.add(tests_of(host, {"passed", "passed", "known_defect", "skipped"}));
  builder_.add(tests_of("cramped", {"passed", "passed", "skipped", "skipped"}));
  EXPECT_EQ(judge().status, exit_ok);
  EXPECT_THAT(printed(judge()), HasSubstr("cramped: ran fewer than the usual 3 tests"));
  builder_.add(tests_of("shard", {"passed"}));
  EXPECT_THAT(judge().failed_hosts, ElementsAre("shard"));
  EXPECT_THAT(printed(judge()), HasSubstr("shard ran 1 of the usual 3 tests"));
  asked_.criteria.strict = true;
  EXPECT_THAT(judge().failed_hosts, ElementsAre("cramped", "shard"));
}

TEST_F(ReportFleet, TestsAloneNeedNoPeers) {
  asked_.criteria.strict = true;
  builder_.add(tests_of("n1", {"passed"}));
  EXPECT_EQ(judge().verdict(), "PASS: 1 node ok");
  builder_.add(tests_of("n2", {"passed"}, R"(, "assay_incomplete": "SIGTERM")"));
  EXPECT_EQ(judge().status, exit_slower);
}

}  // namespace
}  // namespace assay::report::made_up
