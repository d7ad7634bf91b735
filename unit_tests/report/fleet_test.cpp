#include <gmock/gmock.h>

#include <algorithm>

#include "judge/fleet/fleet_report.hpp"
#include "made_up.hpp"
#include "render/charts/charts.hpp"

namespace assay::report::made_up {
namespace {

using testing::HasSubstr;
using testing::Not;

class ReportFleet : public testing::Test {
 protected:
  void add(const std::string& host, std::vector<Row> rows, Context context = {}) {
    context.insert(
        {{"host_name", host}, {"device", "H100"}, {"backend", "Cuda"}, {"driver", "580"}});
    fleet_.add(run(std::move(rows), std::move(context)));
  }

  void add_healthy(int count) {
    for (int i = 0; i < count; ++i)
      add(fmt::format("ok{}", i), {steady("a", 100), steady("b", 50)});
  }

  Report judge(const std::vector<std::string>& arguments = {}) {
    const Tolerances tolerances(arguments);
    return fleet_report(judge_fleet(fleet_, tolerances), fleet_.unreadable, tolerances);
  }

  Fleet fleet_;
};

TEST_F(ReportFleet, NamesTheHostDeviceAndRowThatLag) {
  add_healthy(4);
  add("close", {steady("a", 96), steady("b", 500)});
  add("slow", {steady("a", 100), steady("b", 47)}, {{"device_id", "0000:19:00.0"}, {"rank", "3"}});
  const Report report = judge();
  EXPECT_EQ(report.status, exit_slower);
  EXPECT_EQ(report.headline, "1 node slow or lacking rows; 5 nodes ok");
  EXPECT_THAT(printed(report),
              HasSubstr("slow rank 3 GPU 0000:19:00.0 b -6.0%: 47.0 B/s against 50.0 B/s\n"));
  EXPECT_EQ(judge({"b=7"}).status, exit_ok);
  EXPECT_THROW(judge({"c=7"}), InputError);
}

TEST_F(ReportFleet, EachKindOfHardwareHasItsOwnMedian) {
  add_healthy(3);
  add("older", {steady("a", 40)}, {{"device", "V100"}});
  const Report report = judge();
  EXPECT_EQ(report.status, exit_ok);
  EXPECT_THAT(printed(report), HasSubstr("V100 (Cuda): only 1 node"));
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
  fleet_.unreadable.emplace_back("cut.json: truncated");
  EXPECT_EQ(judge().status, exit_usage);
  add("broken", {wrong("a")});
  EXPECT_EQ(judge().status, exit_wrong);
  EXPECT_THAT(printed(judge()), HasSubstr("broken a index 7 is 1, expected 2\n"));
}

TEST_F(ReportFleet, ARowThatIsNoisyEverywhereDoesNotFailWhereItLooksSteady) {
  for (const char* host : {"n1", "n2", "n3"}) add(host, {row("a", {80, 90, 100, 110, 120})});
  add("lucky", {steady("a", 75)});
  EXPECT_EQ(judge().verdict(), "PASS: 4 nodes ok; 1 row too noisy to tell");
}

TEST_F(ReportFleet, TheHeatMapOfAThousandNodesNamesTheFailingOnesAndStaysSmall) {
  add_healthy(999);
  add("slow", {steady("a", 100), steady("b", 25)});
  const std::string map = heat_maps(judge_fleet(fleet_, Tolerances()));
  EXPECT_THAT(map, HasSubstr(">slow</text>"));
  EXPECT_THAT(map, HasSubstr(R"(<rect class="far-behind")"));
  EXPECT_THAT(map, HasSubstr("999 passing nodes"));
  EXPECT_THAT(map, Not(HasSubstr(">ok0<")));
  EXPECT_LT(std::ranges::count(map, '\n'), 150);
}

}  // namespace
}  // namespace assay::report::made_up
