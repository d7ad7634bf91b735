// The states of a host that move some rows far more than the rest: where a hypervisor has put its
// cores, and what its cache keeps.

#include <cmath>

#include "judged.hpp"

namespace assay::report::made_up {
namespace {

/// One repetition: its rate, and its handoff if the host is virtual.
struct Timed {
  double rate;
  double handoff_ns = 0;
};

using Repetitions = std::vector<Timed>;

Repetitions always(Timed timed) { return {6, timed}; }

/// A run of one operation, as a file has it. Its native row is steady, in the same places.
Results operation(const char* date, const Repetitions& repetitions, double native = 100) {
  Texts entries;
  for (const auto& [rate, handoff_ns] : repetitions) {
    const std::string handoff = fmt::format(R"(, "handoff_ns": {})", handoff_ns);
    entries.push_back(labelled("f/op/tuned/t/1", "role=tuned unit=bytes", rate) + handoff);
    entries.push_back(labelled("f/op/native/t/1", "role=native unit=bytes", native) + handoff);
  }
  return parse_results(
      json(entries, fmt::format(R"("assay_format": "3", "host_name": "n1", "date": "{}")", date)),
      "run.json");
}

Judged after(const Repetitions& earlier, const Repetitions& later, double native = 100) {
  return compared(operation("earlier", earlier), operation("later", later, native));
}

TEST(ReportMovedCores, CanHalveARowWithOrWithoutItsControl) {
  for (const double native : {50, 100}) {
    const Judged judged = after(always({100, 100}), always({50, 20}), native);
    EXPECT_EQ(judged.status, 4);
    EXPECT_THAT(judged.findings, Contains("cores_moved f/op/tuned/t/1 machine"));
    EXPECT_THAT(judged.banner, HasSubstr("timed on cores that the hypervisor moved"));
  }
  EXPECT_EQ(after(always({100, 20}), always({25, 100})).status, 4) << "as a contended atomic does";
}

TEST(ReportMovedCores, CanHideALossToo) {
  EXPECT_EQ(after(always({100, 20}), always({100, 100})).status, 4);
}

TEST(ReportMovedCores, ExcuseNothingIfTheyStayOrAreNotMeasured) {
  for (const double earlier : {0, 100}) {
    for (const double later : {0, 102}) {
      EXPECT_EQ(after(always({100, earlier}), always({90, later})).status, 3);
      EXPECT_EQ(after(always({100, earlier}), always({99, later})).status, 0);
    }
  }
}

TEST(ReportMovedCores, ExcuseNoMoreThanTheyCanCause) {
  EXPECT_EQ(after(always({100, 100}), always({50, 80})).status, 3);
}

TEST(ReportMovedCores, MakeNoRowUnstable) {
  const auto with_four_of_twelve_halved = [](double handoff_ns) {
    Repetitions later(12, {100, 100});
    std::fill_n(later.begin(), 4, Timed{50, handoff_ns});
    return after(Repetitions(30, {100, 100}), later).status;
  };
  EXPECT_EQ(with_four_of_twelve_halved(100), 3);
  EXPECT_EQ(with_four_of_twelve_halved(20), 4);
}

TEST(ReportMovedCores, FailNoNodeOfAFleet) {
  const auto fleet_with_one_halved = [](double handoff_ns) {
    std::vector<Results> nodes;
    for (int node = 0; node < 8; ++node) {
      nodes.push_back(operation(
          "today", always(node > 0 ? Timed{100 + 0.1 * node, 100} : Timed{50, handoff_ns})));
      nodes.back().context.host = fmt::format("n{}", node);
    }
    return as_a_fleet(Files(nodes.begin(), nodes.end())).status;
  };
  EXPECT_EQ(fleet_with_one_halved(100), 3);
  EXPECT_EQ(fleet_with_one_halved(20), 4);
}

/// Forty rows that each move `megabytes` beside a cache of 100, and scatter by `noise`.
Results family(const char* date, double megabytes, double noise, double speed,
               Settings settings = {}) {
  std::vector<Row> rows;
  for (int i = 0; i < 40; ++i) {
    const double rate = 1e11 * speed;
    rows.push_back(
        row(fmt::format("f/op{}/a/t/1", i), {rate * (1 - noise), rate, rate * (1 + noise)}));
    rows.back().seconds = 1e6 * megabytes / rate;
  }
  settings.insert({{"date", date}, {"cache_bytes", "1e8"}});
  return run(rows, settings);
}

TEST(ReportEdgeOfTheCache, AHostsWanderMovesRowsThereMoreThanLargerOrSmallerOnes) {
  const auto status = [](double megabytes, double noise, double kept,
                         const Settings& settings = {}) {
    return compared(family("earlier", megabytes, noise, 1, settings),
                    family("later", megabytes, noise, kept, settings))
        .status;
  };
  for (const double megabytes : {20, 80, 300}) EXPECT_EQ(status(megabytes, 0.04, 0.7), 4);
  for (const double megabytes : {10.0, 12.5, 400.0, 500.0})
    EXPECT_EQ(status(megabytes, 0.04, 0.7), 3);
  EXPECT_EQ(status(80, 0.04, 0.7, {{"device_id", "0"}}), 3) << "a GPU's cache is its own";
  EXPECT_EQ(status(80, 0.005, 0.9), 3) << "a quiet host has no wander to enlarge";
  EXPECT_EQ(status(80, 0.005, 0.99), 0);
}

}  // namespace
}  // namespace assay::report::made_up
