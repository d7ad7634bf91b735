// The verdict of --assay_health, on made-up rates.

#include <chrono>
#include <thread>

#include "commands/end_of_run.hpp"
#include "harness/selection.hpp"
#include "whole_run.hpp"

namespace assay::bench {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Pair;
using testing::StartsWith;

constexpr const char* health_row = "stream/triad/tuned/double/100000000";

class Health : public WholeRun {
 protected:
  Health() {
    options_.health = true;
    rows_[0].work = rows_[0].footprint = 2.4e9;
    rows_[0].should_exceed_cache = true;
  }

  /// The exit status and the line for a result file that has the row at `rate`.
  [[nodiscard]] std::pair<int, std::string> verdict_at(double rate) const {
    std::ostringstream json;
    json << R"({"context": {"assay_format": "2", "host_name": "n7", "device": "H100",)"
         << R"("cache_bytes": "50000000")" << more_context_ << R"(}, "benchmarks": [{"name": ")"
         << health_row << R"(", "time_unit": "s", "real_time": )" << rows_[0].work / rate
         << R"(, "label": "unit=bytes healthy_share=0.6", "bytes_per_second": )" << rate;
    if (const double peak = machine_.peak_bytes_per_second; peak > 0) {
      json << R"(, "peak_fraction": )" << rate / peak;
    }
    json << "}]}";
    std::ostringstream line;
    select_rows(rows_, options_, machine_);
    const int status =
        report::print_health(report::parse_results(json.str(), "made up"), options_.floors, line);
    return {status, line.str()};
  }

  void expect_refused(const std::string& cause) const {
    EXPECT_THAT([&] { std::ignore = verdict_at(1e9); },
                testing::ThrowsMessage<UsageError>(HasSubstr(cause)));
  }

  Options options_;
  Machine machine_{.cache_bytes = 50e6, .available_bytes = 80e9, .peak_bytes_per_second = 2e12};
  Rows rows_{right_row(health_row)};
  std::string more_context_;
};

TEST_F(Health, PassesAHealthyRate) {
  EXPECT_THAT(verdict_at(1.8e12), Pair(0,
                                       "PASS: stream/triad/tuned/double/100000000 validated at "
                                       "1.80 TB/s, 90% of the peak [n7, H100]\n"));
  EXPECT_EQ(verdict_at(1.2e12).first, 0);
}

TEST_F(Health, FailsBelowTheShareThatTheRowDeclaresAndSaysWhy) {
  EXPECT_EQ(verdict_at(1.19e12).first, 3);
  more_context_ = R"(, "gpu_throttle_reasons": "hw_thermal_slowdown")";
  EXPECT_THAT(verdict_at(0.9e12),
              Pair(3, AllOf(StartsWith("FAIL: "), HasSubstr("45% of the peak"), HasSubstr("60%"),
                            HasSubstr("hw_thermal_slowdown"))));
}

TEST_F(Health, FailsASickGpuAtAnySpeed) {
  more_context_ = R"(, "gpu_ecc_uncorrected": "2")";
  EXPECT_THAT(verdict_at(1.8e12), Pair(3, StartsWith("FAIL: the GPU: uncorrected ECC errors: 2")));
}

TEST_F(Health, ARateAboveThePeakIsWrong) {
  EXPECT_THAT(verdict_at(10e12), Pair(1, AllOf(StartsWith("FAIL: "), HasSubstr("500%"))));
  EXPECT_EQ(verdict_at(2.1e12).first, 1);
}

TEST_F(Health, ASitesFloorsTakeTheDefaultsPlace) {
  options_.floors = {"stream/*=40%"};
  EXPECT_EQ(verdict_at(0.9e12).first, 0);
  options_.floors.emplace_back("*=1TB/s");
  EXPECT_THAT(verdict_at(0.9e12), Pair(3, HasSubstr("1TB/s")));
}

TEST_F(Health, WithoutAPeakOnlyASitesFloorJudgesTheSpeed) {
  machine_.peak_bytes_per_second = 0;
  EXPECT_THAT(verdict_at(1e9), Pair(4, StartsWith("UNSURE: speed not judged: give a floor")));
  options_.floors = {"*=200GB/s"};
  EXPECT_EQ(verdict_at(199e9).first, 3);
  EXPECT_THAT(verdict_at(201e9), Pair(0, testing::Not(HasSubstr("not judged"))));
  options_.floors = {"*=85%"};
  expect_refused("no known peak");
}

TEST_F(Health, RefusesAFloorThatCouldNeverFail) {
  options_.floors = {"steam/*=85%"};
  expect_refused("--assay_require");
  options_.floors = {"stream/*=fast"};
  expect_refused("--assay_require 'stream/*=fast'");
}

TEST_F(Health, TakesSmallArraysOnlyIfAskedTo) {
  rows_[0].work = rows_[0].footprint = 150e6;
  expect_refused("well beyond the 50 MB of cache");
  options_.size = 6'250'000;
  EXPECT_THAT(verdict_at(1e9), Pair(4, HasSubstr("speed not judged")));
}

using HealthDeathTest = Health;

TEST_F(HealthDeathTest, AWrongValueIsExitOneAndOneLine) {
  const auto check = [] { return Fault("index 5 is 3,\nexpected 4"); };
  EXPECT_EXIT(run({row_of(health_row, {.poison = {}, .run = [] {}, .check = check}),
                   right_row("stream/copy/tuned/double/1")},
                  {"--assay_health"}, {.warnings = {"It is hot. Cool it."}}),
              testing::ExitedWithCode(1),
              "(^|\n)FAIL: [^\n]* is WRONG: index 5 is 3, expected 4; It is hot .[^\n]*\n$");
  EXPECT_EQ(files()[1].rows.size(), 1U);
}

TEST_F(HealthDeathTest, AHangEndsAtTheDeadline) {
  EXPECT_EXIT(
      {
        std::cout.rdbuf(std::cerr.rdbuf());
        const Deadline deadline(0.01);
        std::this_thread::sleep_for(std::chrono::minutes(1));
      },
      testing::ExitedWithCode(3), "FAIL: no verdict within 0.01 s");
}

TEST_F(HealthDeathTest, ADeadlineThatFallsDuringOrAfterTheVerdictAddsNoLine) {
  const auto print_past_the_deadline = [] {
    std::cout.rdbuf(std::cerr.rdbuf());
    Deadline deadline(0.5);
    deadline.settle(0, [] {
      std::cout << "PASS\n";
      std::this_thread::sleep_for(std::chrono::milliseconds(600));
    });
    std::this_thread::sleep_for(std::chrono::minutes(1));
  };
  EXPECT_EXIT(print_past_the_deadline(), testing::ExitedWithCode(0), "PASS\n$");
}

}  // namespace
}  // namespace assay::bench
