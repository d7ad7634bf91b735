#include <gmock/gmock.h>

#include <set>

#include "judge/compare.hpp"
#include "judge/fleet/fleet_report.hpp"
#include "simulated.hpp"

namespace assay::report::made_up {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Runs of 400 rows that repeat as closely as a GPU's do.
class ReportBetweenCards : public testing::Test {
 protected:
  /// A run on `card`, if that is not empty, whose first `rows` rows have lost `percent`.
  Results on(const std::string& card, std::size_t rows = 0, double percent = 0) {
    Context context{{"assay_format", "2"}, {"host_name", "host-" + card}, {"device", "H200"}};
    if (!card.empty()) context.emplace("gpu_uuid", card);
    return machine_.next_with([&](std::size_t row) { return row < rows ? 1 - percent / 100 : 1; },
                              std::move(context));
  }

  /// The hosts that fail in a fleet of three healthy cards and `suspect`.
  std::set<std::string> failing_beside(Results suspect, const FleetCriteria& asked = {}) {
    FleetBuilder builder;
    for (const char* card : {"x", "y", "z"}) builder.add(on(card));
    builder.add(std::move(suspect));
    const Fleet fleet = std::move(builder).finish({});
    return fleet_report(judge_fleet(fleet, asked), fleet.unreadable, asked).failed_hosts;
  }

  Simulator machine_{{.deviation = 0.001}, 400};
};

TEST_F(ReportBetweenCards, OneRowInAHundredMayLoseATenth) {
  const Report report = compare_report(on("a"), on("b", 4, 9.5), {.strict = true});
  EXPECT_EQ(report.verdict(), "PASS: 4 rows drifted; 396 rows unchanged");
  EXPECT_THAT(printed(report), HasSubstr("a few rows can differ by 10% between two GPUs"));
}

TEST_F(ReportBetweenCards, MoreRowsOrALargerLossFail) {
  EXPECT_EQ(compare_report(on("a"), on("b", 5, 6), {}).verdict(),
            "FAIL: 5 rows slower; 395 rows unchanged");
  EXPECT_EQ(compare_report(on("a"), on("b", 1, 10.5), {}).verdict(),
            "FAIL: 1 row slower; 399 rows unchanged");
}

TEST_F(ReportBetweenCards, NothingIsExcusedOnTheSameCardOrAnUnknownOne) {
  EXPECT_EQ(compare_report(on("a"), on("a", 1, 6), {}).status, exit_slower);
  EXPECT_EQ(compare_report(on(""), on("b", 1, 6), {}).status, exit_slower);
  EXPECT_EQ(compare_report(on("a"), on("", 1, 6), {}).status, exit_slower);
}

TEST_F(ReportBetweenCards, ARunOfUnderAHundredRowsHasNoneToSpare) {
  machine_ = Simulator({.deviation = 0.001}, 99);
  EXPECT_EQ(compare_report(on("a"), on("b", 1, 6), {}).status, exit_slower);
}

TEST_F(ReportBetweenCards, ARowThatAToleranceNamesIsHeldToIt) {
  EXPECT_EQ(compare_report(on("a"), on("b", 2, 6), {Tolerances({"f0/op0/v0/*=5"})}).verdict(),
            "FAIL: 1 row slower; 1 row drifted; 398 rows unchanged");
}

TEST_F(ReportBetweenCards, AFleetHoldsANodeAgainstItsPeersByTheSameRule) {
  EXPECT_THAT(failing_beside(on("b", 4, 9.5)), IsEmpty());
  EXPECT_THAT(failing_beside(on("b", 5, 6)), ElementsAre("host-b"));
  EXPECT_THAT(failing_beside(on("b", 1, 10.5)), ElementsAre("host-b"));
  EXPECT_THAT(failing_beside(on("", 1, 6)), ElementsAre("host-"));
}

TEST_F(ReportBetweenCards, AFleetExcusesNothingAgainstANodesOwnBaseline) {
  FleetCriteria asked;
  asked.baseline = on("a");
  EXPECT_THAT(failing_beside(on("b", 1, 6), asked), IsEmpty());
  EXPECT_THAT(failing_beside(on("a", 1, 6), asked), ElementsAre("host-a"));
}

}  // namespace
}  // namespace assay::report::made_up
