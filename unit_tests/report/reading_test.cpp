#include <gmock/gmock.h>

#include "made_up.hpp"

namespace assay::report::made_up {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

std::vector<Row> read(const std::vector<std::string>& entries) {
  return parse_results(json(entries), "in.json").rows;
}

std::string repetition(std::string_view name, std::string_view rate) {
  return fmt::format(R"("name": "{0}", "run_name": "{0}", "real_time": 1, "bytes_per_second": {1})",
                     name, rate);
}

std::string aggregate(std::string_view kind, std::string_view rate) {
  return fmt::format(R"("name": "a_{0}", "run_name": "a", "aggregate_name": "{0}",
                        "repetitions": 5, "real_time": 1, "bytes_per_second": {1})",
                     kind, rate);
}

void expect_refusal(const std::string& text, const char* cause) {
  EXPECT_THAT([&] { parse_results(text, "in.json"); },
              ThrowsMessage<InputError>(AllOf(StartsWith("in.json: "), HasSubstr(cause))))
      << text.substr(0, 300);
}

TEST(ReportReading, TakesTheMedianOfInterleavedRepetitionsAndIgnoresTheirAggregates) {
  const auto rows =
      read({repetition("a", "10"), repetition("b", "7"), repetition("a", "1.0e+02"),
            repetition("a", "30"), aggregate("mean", "46.7"), aggregate("cv", "NaN")});
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].state, RowState::measured);
  EXPECT_EQ(rows[0].rate.median, 30);
  EXPECT_EQ(rows[0].rate.repetitions, 3U);
  EXPECT_EQ(rows[1].name, "b");
  EXPECT_EQ(rows[1].rate.median, 7);
}

TEST(ReportReading, AggregatesAloneGiveTheMedianAndTheSpread) {
  const Row only = read({aggregate("mean", "101"), aggregate("median", "100"),
                         aggregate("stddev", "3"), aggregate("cv", "-NaN")})[0];
  EXPECT_EQ(only.name, "a");
  EXPECT_EQ(only.rate.median, 100);
  EXPECT_EQ(only.rate.repetitions, 5U);
  EXPECT_DOUBLE_EQ(only.rate.spread, 0.02);
}

TEST(ReportReading, OtherCountersAreMediansToo) {
  const auto counting = [](std::string entry, double value) {
    return entry += fmt::format(R"(, "peak_fraction": {}, "lost_updates": {})", value, 100 * value);
  };
  const std::string one = repetition("a", "1");
  const Row repeated = read({counting(one, 0.125), counting(one, 0.5), counting(one, 0.75)})[0];
  EXPECT_EQ(repeated.peak_fraction, 0.5);
  EXPECT_EQ(repeated.lost_updates, 50);
  const Row aggregated =
      read({counting(aggregate("mean", "1"), 0.25), counting(aggregate("median", "1"), 0.5)})[0];
  EXPECT_EQ(aggregated.peak_fraction, 0.5);
}

TEST(ReportReading, EveryTimeUnitGivesTheSameRate) {
  for (const char* time : {R"(2e6, "time_unit": "ns")", R"(2000, "time_unit": "us")",
                           R"(2, "time_unit": "ms")", R"(0.002, "time_unit": "s")"}) {
    const Row timed = read({std::string(R"("name": "a", "real_time": )") + time})[0];
    EXPECT_EQ(timed.unit, Unit::iterations);
    EXPECT_DOUBLE_EQ(timed.rate.median, 500) << time;
  }
}

TEST(ReportReading, OneRepetitionThatIsNoNumberMakesTheRowWrong) {
  for (const char* rate : {"NaN", "-NaN", "Infinity", "-Infinity", "null", "-1"}) {
    const Row bad = read({repetition("a", "1"), repetition("a", rate), repetition("a", "1")})[0];
    EXPECT_EQ(bad.state, RowState::wrong) << rate;
    EXPECT_THAT(bad.message, HasSubstr("bytes_per_second"));
  }
  EXPECT_EQ(read({aggregate("median", "NaN")})[0].state, RowState::wrong);
}

TEST(ReportReading, AnErrorOutlastsLaterRepetitions) {
  const Row bad = read({R"("name": "a", "error_occurred": true, "error_message": "is NaN, \"x\"")",
                        R"("name": "a", "skipped": true)", repetition("a", "1")})[0];
  EXPECT_EQ(bad.state, RowState::wrong);
  EXPECT_EQ(bad.message, "is NaN, \"x\"");
}

TEST(ReportReading, SkippedRowsAndRowsOfNoTimeAreNotWrong) {
  const auto rows = read({R"("name": "a", "skipped": true, "skip_message": "no GPU")",
                          R"("name": "b", "real_time": 0)",
                          R"("name": "c", "real_time": 1, "skipped": 3.0e+00)"});
  EXPECT_EQ(rows[0].state, RowState::skipped);
  EXPECT_EQ(rows[0].message, "no GPU");
  EXPECT_EQ(rows[1].state, RowState::skipped);
  EXPECT_EQ(rows[2].state, RowState::measured);
}

TEST(ReportReading, TwoBenchmarksOfOneNameStayApart) {
  const auto rows = read({repetition("a", "1") + R"(, "family_index": 0)",
                          repetition("a", "9") + R"(, "family_index": 1)"});
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[1].name, "a #2");
  EXPECT_EQ(rows[1].rate.median, 9);
}

TEST(ReportReading, AByteOrderMarkCrlfAndNestedExtrasChangeNothing) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c :
       json({repetition("a", "5") + R"(, "extra": {"name": "x", "list": [{}]})"},
            R"("caches": [{"level": 1}], "num_cpus": 8, "x": null, "host_name": "n1")")) {
    text += c == '\n' ? "\r\n" : std::string(1, c);
  }
  const Results results = parse_results(text, "in.json");
  EXPECT_EQ(results.context.settings, (Settings{{"host_name", "n1"}, {"num_cpus", "8"}}));
  ASSERT_EQ(results.rows.size(), 1U);
  EXPECT_EQ(results.rows[0].name, "a");
}

TEST(ReportReading, AFileCutAnywhereIsTruncated) {
  const std::string whole = json({repetition("a", "1.5e+03"), aggregate("cv", "NaN")},
                                 R"("flags": "-O3, \"x\" [y] {z}", "on": true)");
  for (std::size_t size = 1; size <= whole.rfind('}'); ++size) {
    expect_refusal(whole.substr(0, size), "truncated");
  }
}

TEST(ReportReading, RefusalsNameTheFileAndTheCause) {
  const std::string good = json({repetition("a", "1")});
  expect_refusal(" \r\n", "empty");
  expect_refusal("name,iterations\n", "not a Google Benchmark result");
  expect_refusal(R"({"version": 3})", R"(no "benchmarks" list)");
  expect_refusal(R"({"benchmarks": [1]})", "must list objects");
  expect_refusal(R"({"benchmarks": [], "benchmarks": []})", "two");
  expect_refusal(good + good, "not valid JSON at byte");
  expect_refusal(good + '\0' + good, "zero bytes");
  expect_refusal(json({}), "no benchmark rows");
  expect_refusal(json({R"("real_time": 1)"}), R"(no "name")");
  expect_refusal(json({R"("name": "a", "stats": {"mean": 1})"}), R"(no "real_time")");
  expect_refusal(json({repetition("a", R"("1,5")")}), "must be a number, not the text 1,5");
  expect_refusal(json({R"("name": "a", "real_time": 1, "time_unit": "min")"}), "time unit");
  expect_refusal(json({repetition("a", "1"), R"("name": "a", "real_time": 1)"}),
                 "same rate counter");
  expect_refusal(json({aggregate("mean", "1")}), "neither repetitions nor their median");
  expect_refusal(json({R"("new": 1)"}, R"("assay_format": "4")"), "result format 4");
}

TEST(ReportReading, NestingIsLimited) {
  const auto nested = [](std::size_t levels) {
    return json({repetition("a", "1")},
                "\"x\": " + std::string(levels - 2, '[') + std::string(levels - 2, ']'));
  };
  EXPECT_EQ(parse_results(nested(max_nesting), "in.json").rows.size(), 1U);
  expect_refusal(nested(max_nesting + 1), "limit of 64 levels");
  expect_refusal(nested(1'000'000), "limit of 64 levels");
}

}  // namespace
}  // namespace assay::report::made_up
