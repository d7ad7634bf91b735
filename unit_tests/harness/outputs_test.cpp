// What a run leaves behind, however it ends.

#include <rapidjson/reader.h>
#include <sys/resource.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

#include "whole_run.hpp"

namespace assay::bench {
namespace {

using testing::ContainsRegex;
using testing::ExitedWithCode;
using testing::HasSubstr;
using testing::KilledBySignal;
using testing::Not;

using OutputsDeathTest = WholeRun;

void set_limit(decltype(RLIMIT_CORE) resource, rlim_t value) {
  const rlimit limit{value, value};
  setrlimit(resource, &limit);
}

/// Whatever started the tests, nohup for one, may have ignored or blocked `signal`.
void let_through(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

/// A row that never ends, in a process that gets `signal`.
Row stopped_by(int signal) {
  return right_row("stuck", [signal] {
    set_limit(RLIMIT_CORE, 0);
    kill(getpid(), signal);
    std::this_thread::sleep_for(std::chrono::minutes(1));
  });
}

Row counting(const std::string& name, const std::map<std::string, double>& counters) {
  return row_of(name, {.poison = {},
                       .run = [] {},
                       .check = [] { return Fault(); },
                       .counters = [counters] { return counters; }});
}

bool is_strict_json(std::string text) {
  rapidjson::InsituStringStream stream(text.data());
  rapidjson::BaseReaderHandler<> ignore;
  return !rapidjson::Reader().Parse<rapidjson::kParseInsituFlag>(stream, ignore).IsError();
}

class StopDeathTest : public WholeRun, public testing::WithParamInterface<int> {};

TEST_P(StopDeathTest, LeavesTheFinishedRowsMarkedIncomplete) {
  EXPECT_EXIT(
      {
        let_through(GetParam());
        run({right_row("done"), stopped_by(GetParam())});
      },
      KilledBySignal(GetParam()), "the finished rows are in");
  expect_incomplete_with_only("done");
}

INSTANTIATE_TEST_SUITE_P(Signals, StopDeathTest, testing::Values(SIGINT, SIGHUP, SIGXCPU, SIGPIPE));

TEST_F(OutputsDeathTest, AnIgnoredSignalStaysIgnored) {
  EXPECT_EXIT(
      {
        std::signal(SIGHUP, SIG_IGN);
        run({right_row("a", [] { std::raise(SIGHUP); })});
      },
      ExitedWithCode(0), "PASS");
}

using KillDeathTest = StopDeathTest;

TEST_P(KillDeathTest, LeavesTheFinishedRowsAndNamesTheOneThatDied) {
  EXPECT_EXIT(run({right_row("done"), stopped_by(GetParam())}), KilledBySignal(GetParam()), "done");
  expect_incomplete_with_only("done");
  EXPECT_EQ(files()[1].context.incomplete, "the run ended while stuck was running");
  EXPECT_TRUE(is_strict_json(text_of(out())));
}

INSTANTIATE_TEST_SUITE_P(Signals, KillDeathTest, testing::Values(SIGKILL, SIGABRT));

TEST_P(StopDeathTest, LeavesAnEarlierResultWholeAndItsOwnRowsBesideIt) {
  folder_.write("out", "earlier");
  EXPECT_EXIT(
      {
        let_through(GetParam());
        run({right_row("done"), stopped_by(GetParam())});
      },
      KilledBySignal(GetParam()), "the finished rows are in .*out.incomplete");
  EXPECT_EQ(text_of(out()), "earlier");
  EXPECT_EQ(results_in(folder_.path() / "out.incomplete").context.incomplete,
            "the run was stopped during stuck");
}

TEST_F(OutputsDeathTest, AnotherRunThatNamesTheFileLeavesNothingInIt) {
  const auto other_run = [&] { folder_.write("out", std::string(100'000, 'x')); };
  EXPECT_EXIT(run({right_row("a"), right_row("b", other_run)}), ExitedWithCode(0), "PASS");
  EXPECT_EQ(files()[0].rows.size(), 2U);
}

TEST_F(OutputsDeathTest, ADiskThatFillsUpIsExitTwoAndSparesTheEarlierResult) {
  folder_.write("out", "earlier");
  const auto fill_disk = [] {
    std::signal(SIGXFSZ, SIG_IGN);
    set_limit(RLIMIT_FSIZE, 10'000);  // The messages go to a file too, and fit.
  };
  EXPECT_EXIT(run({right_row("a", fill_disk)}, {"--benchmark_repetitions=50"}), ExitedWithCode(2),
              "PASS.*json: File too large.*out: File too large");
  EXPECT_EQ(text_of(out()), "earlier");
  EXPECT_FALSE(results_in(folder_.path() / "out.incomplete").context.incomplete.empty());
  EXPECT_FALSE(results_in(rank_file()).context.incomplete.empty());
}

TEST_F(OutputsDeathTest, OneFileThatFailsHidesNeitherTheOtherNorAWrongRow) {
  EXPECT_EXIT(run({wrong_row("a", 1)}, {"--benchmark_out=/dev/full"}), ExitedWithCode(1),
              "cannot write /dev/full: No space left on device");
  EXPECT_EQ(results_in(rank_file()).rows.size(), 1U);
}

TEST_F(OutputsDeathTest, DisplayingOnlyAggregatesChangesNoFile) {
  EXPECT_EXIT(run({right_row("a")},
                  {"--benchmark_display_aggregates_only", "--benchmark_format=json"}, {}, "shown"),
              ExitedWithCode(0), "PASS");
  EXPECT_THAT(text_of(folder_.path() / "shown"), HasSubstr(R"("name": "a_median")"));
  EXPECT_THAT(text_of(folder_.path() / "shown"), Not(HasSubstr("repetition_index")));
  EXPECT_THAT(text_of(out()), HasSubstr(R"("repetition_index": 2)"));
  EXPECT_THAT(text_of(rank_file()), HasSubstr(R"("repetition_index": 2)"));
}

TEST_F(OutputsDeathTest, AStrictParserReadsEveryJson) {
  const Rows rows{counting("a", {{"zero", 0}, {"undefined", NAN}, {"endless", INFINITY}}),
                  right_row("b", [] { throw std::runtime_error("\x1b[31mred"); })};
  EXPECT_EXIT(run(rows, {"--benchmark_format=json"}, {}, "shown"), ExitedWithCode(1), "WRONG");
  for (const auto& file : {out(), rank_file(), folder_.path() / "shown"}) {
    EXPECT_TRUE(is_strict_json(text_of(file))) << text_of(file);
    EXPECT_THAT(text_of(file), HasSubstr(R"("zero": 0.0)"));
    EXPECT_EQ(results_in(file).rows.at(1).message, "\x1b[31mred");
  }
}

TEST_F(OutputsDeathTest, CsvHasAColumnForTheCounterOfALaterRow) {
  EXPECT_EXIT(run({right_row("a"), counting("b", {{"late", 7}})},
                  {"--benchmark_format=csv", "--benchmark_out_format=csv"}, {}, "shown"),
              ExitedWithCode(0), "PASS");
  const std::string shown = text_of(folder_.path() / "shown");
  EXPECT_THAT(shown, testing::StartsWith("name,iterations,"));
  EXPECT_THAT(shown, ContainsRegex(",\"late\"\n\"a\",[^\n]*,\n.*\n\"b\",[^\n]*,7\n"));
  EXPECT_THAT(text_of(out()), testing::EndsWith(shown));
}

TEST_F(OutputsDeathTest, TheConsoleFormatHasEveryRepetitionUnderTheRowsName) {
  EXPECT_EXIT(run({right_row("a")}, {"--benchmark_format=console", "--benchmark_out_format=console",
                                     "--benchmark_color=false"}),
              ExitedWithCode(0), "\na +[0-9].*\na_median ");
  EXPECT_THAT(text_of(out()), ContainsRegex("\na +[0-9].*\na_median "));
}

TEST_F(OutputsDeathTest, TheContextHasTheCacheAndTheFilter) {
  EXPECT_EXIT(
      run({right_row("a"), right_row("b")}, {"--benchmark_filter=-b"}, {.cache_bytes = 5e7}),
      ExitedWithCode(0), "PASS");
  EXPECT_EQ(files()[1].context.settings.at("cache_bytes"), "50000000");
  EXPECT_EQ(files()[1].context.settings.at("assay_filter"), "-b");
}

TEST_F(OutputsDeathTest, TheContextLeavesOutWhatThereIsNoneOf) {
  EXPECT_EXIT(run({right_row("a")}), ExitedWithCode(0), "PASS");
  EXPECT_THAT(text_of(rank_file()), Not(ContainsRegex("cache_bytes|assay_filter|\"gpu_")));
}

}  // namespace
}  // namespace assay::bench
