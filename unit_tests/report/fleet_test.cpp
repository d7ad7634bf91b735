// Nodes against their peers, a baseline and floors.

#include <algorithm>

#include "judged.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

class ReportFleet : public testing::Test {
 protected:
  void add(const std::string& host, std::vector<Row> rows, Settings settings = {}) {
    files_.emplace_back(on_host(host, std::move(rows), std::move(settings)));
  }

  void add_healthy(int count) {
    for (int i = 0; i < count; ++i)
      add(fmt::format("ok{}", i), {steady("a", 100), steady("b", 50)});
  }

  /// Nodes n0, n1, ... of 12 rows with 1% of noise, which also differ by 0.5% among themselves.
  template <class SpeedOf>
  void add_simulated(int count, SpeedOf speed_of) {
    for (int i = 0; i < count; ++i)
      add(fmt::format("n{}", i), machine_.next(speed_of(i) * machine_.scatter(0.005)).rows);
  }

  Simulator machine_{{.deviation = 0.01}, 12};
  Files files_;
};

TEST_F(ReportFleet, NamesTheHostDeviceAndRowThatLagAndWhatToDo) {
  add_healthy(4);
  add("close", {steady("a", 96), steady("b", 52)});
  add("slow", {steady("a", 100), steady("b", 47)}, {{"rank", "0"}});
  const Judged judged = as_a_fleet(files_);
  EXPECT_EQ(judged.banner,
            "FAIL: 1 row slower on slow (cause: machine); 5 nodes ok. Take slow out of service, "
            "and find the fault.");
  EXPECT_THAT(judged.printed,
              HasSubstr("machine slow rank 0 b -6.0%: 47.0 B/s against its peers' 50.0 B/s\n"));
  EXPECT_THAT(judged.exports.at("csv"),
              HasSubstr("slow,0,,run.json,row,b,slower,1,bytes,47,,50,-0.06,machine,\n"));
  EXPECT_EQ(as_a_fleet(files_, tolerating({"b=7"})).status, 0);
  EXPECT_THROW(as_a_fleet(files_, tolerating({"c=7"})), InputError);
}

TEST_F(ReportFleet, ANodeThatHasNothingToBeHeldAgainstIsUnsure) {
  for (const Settings& odd : {Settings{{"device", "H100 MIG 3g.40gb"}},
                              Settings{{"device", "Xeon"}, {"backend", "OpenMP"}}}) {
    files_ = {};
    add_healthy(5);
    add("odd", {steady("a", 40)}, odd);
    EXPECT_THAT(as_a_fleet(files_).banner,
                StartsWith("UNSURE: hardware unlike the others' on odd; 5 nodes ok"));
    EXPECT_THAT(as_a_fleet(files_).rerun_hosts, IsEmpty());
    EXPECT_EQ(as_a_fleet(files_, {.strict = true}).status, 3);
    EXPECT_THAT(as_a_fleet(files_, {.strict = true}).failed_hosts, IsEmpty());
    EXPECT_EQ(as_a_fleet(files_, requiring({"a=30B/s"})).status, 4);
  }
}

TEST_F(ReportFleet, ANodeThatIsSetUpDifferentlyIsStillCompared) {
  add_healthy(3);
  add("stale", {steady("a", 80), steady("b", 50)}, {{"driver", "570"}});
  EXPECT_THAT(as_a_fleet(files_).failed_hosts, ElementsAre("stale"));
  EXPECT_THAT(as_a_fleet(files_).printed, HasSubstr("driver 580 570 stale\n"));
}

TEST_F(ReportFleet, NodesThatLackARowNeverPassHoweverManyTheyAre) {
  for (const bool is_skipped : {false, true}) {
    for (int lacking = 1; lacking < 8; ++lacking) {
      files_ = {};
      add_healthy(8 - lacking);
      std::vector rows{steady("a", 100)};
      if (is_skipped) rows.push_back(unmeasured("b", RowState::skipped, "too little memory"));
      for (int i = 0; i < lacking; ++i) add(fmt::format("short{}", i), rows);
      const Judged judged = as_a_fleet(files_);
      EXPECT_EQ(judged.status, is_skipped || lacking <= 4 ? 3 : 4) << lacking;
      EXPECT_EQ(std::ssize(judged.rerun_hosts), lacking);
    }
  }
}

TEST_F(ReportFleet, AResultThatIsWrongOnMostHostsOfABuildDrainsNone) {
  add_healthy(5);
  const auto add_upgraded = [&](const char* host, const char* wrong_row) {
    const bool is_a = wrong_row == std::string_view("a");
    add(host, {is_a ? wrong("a") : steady("a", 100), is_a ? steady("b", 50) : wrong("b")},
        {{"kokkos_version", "9.0.0"}});
  };
  for (const char* host : {"n1", "n2"}) add_upgraded(host, "a");
  add_upgraded("n3", "b");
  EXPECT_THAT(as_a_fleet(files_).failed_hosts, ElementsAre("n1", "n2", "n3"));
  add_upgraded("n4", "a");
  EXPECT_EQ(as_a_fleet(files_).status, 1);
  EXPECT_THAT(as_a_fleet(files_).findings, Contains("wrong_row a software"));
  EXPECT_THAT(as_a_fleet(files_).failed_hosts, ElementsAre("n3"));
}

TEST_F(ReportFleet, ARowThatIsNoisyEverywhereDoesNotFailWhereItLooksSteady) {
  for (const char* host : {"n1", "n2", "n3"}) add(host, {row("a", {80, 90, 100, 110, 120})});
  add("lucky", {steady("a", 80)});
  EXPECT_EQ(as_a_fleet(files_).status, 4);
}

TEST_F(ReportFleet, PeersShowTheNoiseOfRunsThatHaveOneRepetition) {
  for (int i = 0; i < 20; ++i)
    add(fmt::format("n{}", i), {row("a", {i == 9 ? 88 : 100 * machine_.scatter(0.005)})});
  EXPECT_THAT(as_a_fleet(files_).failed_hosts, ElementsAre("n9"));
}

TEST_F(ReportFleet, TheHeatMapOfAThousandNodesNamesTheFailingOnesAndStaysSmall) {
  add_healthy(999);
  add("slow", {steady("a", 100), steady("b", 25)});
  const std::string map = as_a_fleet(files_).charts;
  for (const char* part : {">slow</text>", R"(<rect class="far-behind")", "999 passing nodes"})
    EXPECT_THAT(map, HasSubstr(part));
  EXPECT_THAT(map, Not(HasSubstr(">ok0<")));
  EXPECT_LT(std::ranges::count(map, '\n'), 150);
}

TEST_F(ReportFleet, OneThatIsSlowThroughoutFailsByItsBaselineOrThePeak) {
  add_simulated(50, [](int) { return 0.85; });
  EXPECT_EQ(as_a_fleet(files_).status, 0);
  EXPECT_EQ(as_a_fleet(files_, {}, {}, on_host("good", machine_.next().rows)).failed_hosts.size(),
            50U);
  EXPECT_EQ(as_a_fleet({triad_at(0.18, "n1"), triad_at(0.18, "n2"), triad_at(0.18, "n3")})
                .failed_hosts.size(),
            3U);
}

TEST_F(ReportFleet, NamesTheHardwareThatItsBaselineDoesNotCover) {
  add_healthy(3);
  for (const char* host : {"p1", "p2", "p3"}) add(host, {steady("a", 60)}, {{"device", "PCIe"}});
  EXPECT_THAT(as_a_fleet(files_, {}, {}, on_host("good", {steady("a", 100)})).banner,
              StartsWith("UNSURE: a baseline of other hardware on p1, p2, p3; 3 nodes ok"));
}

TEST_F(ReportFleet, MustHaveTheRowsOfABaselineThatIsSound) {
  add_healthy(3);
  EXPECT_THAT(
      as_a_fleet(files_, {}, {}, on_host("good", {steady("a", 100), steady("c", 1)})).printed,
      HasSubstr("ok0, ok1, ok2 c missing\n"));
  for (const Row& unsound : {wrong("a"), steady("a", 0), unmeasured("a", RowState::skipped, "")})
    EXPECT_THROW(as_a_fleet(files_, {}, {}, on_host("bad", {unsound})), InputError);
}

TEST_F(ReportFleet, TheSlowerPartOfASplitFleetFailsWhateverItsSize) {
  for (const int slow : {10, 25, 40, 50, 60, 95}) {
    files_ = {};
    add_simulated(100,
                  [&](int i) { return (i * 7 % 100 < slow ? 0.88 : 1) * machine_.scatter(0.01); });
    const Judged judged = as_a_fleet(files_);
    EXPECT_EQ(std::ssize(judged.failed_hosts), slow);
    EXPECT_THAT(judged.rerun_hosts, IsEmpty()) << slow;
  }
}

TEST_F(ReportFleet, OneFastNodeLeavesTheRestInDoubt) {
  add_simulated(6, [](int i) { return i == 3 ? 1 : 0.7; });
  EXPECT_THAT(as_a_fleet(files_).banner,
              StartsWith("UNSURE: a speed that its peers don't reach on n3"));
  EXPECT_THAT(as_a_fleet(files_).failed_hosts, IsEmpty());
  EXPECT_EQ(as_a_fleet(files_, {}, {}, std::get<Results>(files_[3])).failed_hosts.size(), 5U);
}

TEST_F(ReportFleet, NodesThatAreSlowInOneRowNeverPassHoweverManyTheyAre) {
  for (int slow = 1; slow < 9; ++slow) {
    files_ = {};
    for (int i = 0; i < 9; ++i) {
      const auto speed = [&](std::size_t row) { return row == 5 && i < slow ? 0.7 : 1; };
      add(fmt::format("n{}", i), machine_.next_with(speed).rows);
    }
    const Judged judged = as_a_fleet(files_);
    EXPECT_EQ(judged.status, slow < 8 ? 3 : 4) << slow;
    EXPECT_EQ((slow < 8 ? judged.failed_hosts.size() : judged.findings.size() - 1), slow);
  }
}

TEST_F(ReportFleet, AQuickRunNeitherPassesNorHidesTheOthers) {
  add("quick", machine_.next().rows, {{"assay_quick", "true"}});
  add_simulated(5, [](int i) { return i < 3 ? 0.7 : 1; });
  EXPECT_THAT(as_a_fleet(files_).failed_hosts, ElementsAre("n0", "n1", "n2"));
  EXPECT_THAT(as_a_fleet(files_).findings, Contains("not_judged"));
}

TEST_F(ReportFleet, ANodeWithFewOfAnotherOnesRowsIsUnsure) {
  for (const char* host : {"n1", "n2", "n3"}) add(host, {steady("a", 1)});
  add("whole", {steady("a", 1), steady("b", 1), steady("c", 1)});
  EXPECT_EQ(as_a_fleet(files_).status, 4);
  EXPECT_THAT(as_a_fleet(files_).rerun_hosts, ElementsAre("n1", "n2", "n3"));
}

TEST_F(ReportFleet, AnUpgradeThatSlowsEveryNodeDrainsNone) {
  for (const char* host : {"n1", "n2", "n3"}) add(host, {steady("a", 80)}, {{"driver", "590"}});
  const Judged judged = as_a_fleet(files_, {}, {}, on_host("n1", {steady("a", 100)}));
  EXPECT_EQ(judged.status, 3);
  EXPECT_THAT(judged.failed_hosts, IsEmpty());
  EXPECT_THAT(judged.banner, HasSubstr("run the earlier build on n2, n3."));
}

TEST_F(ReportFleet, ARackThatLagsWithinTheToleranceIsNamedAsAGroup) {
  add_simulated(500, [](int i) { return i >= 96 && i < 128 ? 0.96 : 1; });
  EXPECT_THAT(
      as_a_fleet(files_).printed,
      ContainsRegex("n96 32 hosts, from this one to n127, lag the rest by (3.[7-9]|4.[0-3])%"));
}

TEST_F(ReportFleet, NodesThatThrottleAreUnstable) {
  add_simulated(20, [](int) { return 1; });
  std::vector<Row> sinking = machine_.next().rows;
  for (Row& each : sinking) each.rate = summarise({100, 100, 100, 60, 60});
  add("hot", sinking);
  EXPECT_THAT(as_a_fleet(files_).banner,
              StartsWith("FAIL: 12 rows unstable on hot (cause: machine)"));
}

TEST_F(ReportFleet, EachNodeMustReachTheFloorsAndHaveTheirRows) {
  add_healthy(3);
  add("other", {steady("c", 100)}, {{"device", "A100"}});
  EXPECT_THAT(as_a_fleet(files_, requiring({"b=40B/s"})).findings, Contains("no_row_for_floor b"));
  EXPECT_THAT(as_a_fleet(files_, requiring({"*=60B/s"})).failed_hosts,
              ElementsAre("ok0", "ok1", "ok2"));
  for (const char* floor : {"d=1B/s", "a=50%"})
    EXPECT_THROW(as_a_fleet(files_, requiring({floor})), InputError) << floor;
}

}  // namespace
}  // namespace assay::report::made_up
