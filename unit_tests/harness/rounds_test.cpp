// Which turns are taken and kept, on stages whose times are made up.

#include "harness/measure/rounds.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <map>
#include <sstream>
#include <thread>

#include "harness/measure/interference.hpp"
#include "support/scratch_folder.hpp"

namespace assay::bench {
namespace {

using testing::SizeIs;

/// Each turn takes a moment, and the script says what was measured in it.
class ScriptedStage : public Stage {
 public:
  /// It gets the row, and how many times the arrays have been freed.
  using Script = std::function<Turn(std::size_t, int)>;

  ScriptedStage(const std::vector<std::string>& names, Script script, std::string* diary = nullptr,
                char mark = ' ')
      : script_(std::move(script)), diary_(diary), mark_(mark) {
    for (const std::string& name : names)
      rows_.push_back({.name = name, .work = 1, .footprint = 1});
  }

  [[nodiscard]] const Rows& rows() const override { return rows_; }
  [[nodiscard]] double available_bytes() const override { return room; }
  void release() override { ++releases_; }

  Turn take_turn(std::size_t row) override {
    if (diary_ != nullptr) *diary_ += mark_;
    Turn& turn = turns_[row].emplace_back(script_(row, releases_));
    turn.number = turns_[row].size() - 1;
    return turn;
  }

  void keep(std::size_t row, const std::vector<std::size_t>& turns) override {
    kept[row].clear();
    for (const std::size_t turn : turns) kept[row].push_back(turns_[row].at(turn).seconds_per_run);
  }

  std::map<std::size_t, std::vector<double>> kept;
  double room = 100;

 private:
  Rows rows_;
  Script script_;
  std::string* diary_;
  char mark_;
  int releases_ = 0;
  std::map<std::size_t, std::vector<Turn>> turns_;
};

/// Its turns are so short that no round rests, and there is always time to spare.
constexpr Pace unhurried{.turn_seconds = 1e-6, .spare_share = 1e6};

void measure(const std::vector<Stage*>& stages, const Pace& pace = unhurried) {
  std::ostringstream progress;
  measure_in_rounds(stages, pace, progress);
}

Turn taking(double seconds, double interference = 0) { return {0, seconds, 0, interference}; }

TEST(Rounds, OnlyAnOperationWithAnUncertainRowGetsMoreRepetitions) {
  const auto script = [](std::size_t row, int round) {
    return taking(row == 2 ? 1 + round % 3 : 1);
  };
  const std::vector<std::string> names{"f/calm/v/t/1", "f/wild/v/t/1", "f/wild/w/t/1"};
  ScriptedStage stage(names, script);
  measure({&stage});
  EXPECT_THAT(stage.kept[0], SizeIs(3));
  EXPECT_THAT(stage.kept[1], SizeIs(12));
  EXPECT_THAT(stage.kept[2], SizeIs(12));

  ScriptedStage hurried(names, script);
  measure({&hurried}, {.turn_seconds = 1e-6, .spare_share = 0});
  EXPECT_THAT(hurried.kept[2], SizeIs(3));
}

TEST(Rounds, AnOperationThatIsCalmInARestlessFamilyMayHaveMetOnlyOneState) {
  ScriptedStage stage(
      {"f/lucky/v/t/1", "f/a/v/t/1", "f/b/v/t/1", "g/calm/v/t/1"}, [](std::size_t row, int round) {
        return taking(row == 0 ? (round <= 3 ? 2 : 1) : row == 3 ? 1 : 1 + round % 3);
      });
  measure({&stage});
  EXPECT_THAT(stage.kept[0], SizeIs(12));
  EXPECT_EQ(stage.kept[0].back(), 1);
  EXPECT_THAT(stage.kept[3], SizeIs(3));
}

TEST(Rounds, TheMostUncertainOperationHasTheFirstClaimToTheSpareTime) {
  std::vector<std::size_t> visited;
  ScriptedStage stage({"f/mild/v/t/1", "f/wild/v/t/1"}, [&](std::size_t row, int round) {
    visited.push_back(row);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return taking(1 + (row == 0 ? 0.1 : 1) * (round % 3));
  });
  // With so many repetitions to share the spare time, a round has room for one visit.
  measure({&stage}, {.turn_seconds = 0, .turns = 1, .most_repetitions = 100'000, .spare_share = 4});
  ASSERT_GT(visited.size(), 6U);
  EXPECT_EQ(visited[6], 1U);
}

TEST(Rounds, SpoiledTurnsAndVisitsAreTakenAgain) {
  int turns = 0;
  ScriptedStage stage({"a"}, [&](std::size_t, int round) {
    return round == 2 || ++turns % 2 == 0 ? taking(9, 0.5) : taking(1);
  });
  measure({&stage});
  EXPECT_THAT(stage.kept[0], testing::ElementsAre(1, 1, 1));
}

TEST(Rounds, IfAllAreSpoiledTheLeastSpoiledStand) {
  ScriptedStage stage({"a"}, [](std::size_t, int round) {
    return round % 5 == 0 ? taking(2, 0.1) : taking(9, 0.8);
  });
  measure({&stage});
  EXPECT_THAT(stage.kept[0], testing::ElementsAre(2, 2, 2));
}

TEST(Rounds, TwoStagesTakeTurnsAndNeedOnlyTheirRatioToBeCertain) {
  std::string diary;
  ScriptedStage own(
      {"a"}, [](std::size_t, int round) { return taking(1 + round % 3); }, &diary, 'o');
  ScriptedStage other(
      {"a"}, [](std::size_t, int round) { return taking(2.0 * (1 + round % 3)); }, &diary, 'x');
  measure({&own, &other});
  EXPECT_EQ(diary,
            "oxxoox"
            "xooxxo"
            "oxxoox");
  EXPECT_THAT(other.kept[0], testing::ElementsAre(4, 6, 2));
}

TEST(Rounds, AStageFreesItsArraysIfTheOtherNeedsTheRoom) {
  std::vector<int> releases_between_turns;
  int before = 0;
  ScriptedStage own({"a"}, [&](std::size_t, int releases) {
    releases_between_turns.push_back(releases - std::exchange(before, releases));
    return taking(1);
  });
  ScriptedStage other({"a"}, [](std::size_t, int) { return taking(1); });
  own.room = other.room = 1.5;
  measure({&own, &other}, {.turn_seconds = 0, .turns = 1});
  ASSERT_THAT(releases_between_turns, SizeIs(3));
  EXPECT_GE(releases_between_turns[1], 3)
      << "after its visit, for the round, and for the other's turn";
}

TEST(LostTime, IsTheLongestWaitOfAThreadAndTheAverageCoresStolenTime) {
  const test::ScratchFolder proc;
  const auto counting = [&](const char* stolen_ticks, const char* first_wait,
                            const char* second_wait) {
    proc.write("stat", std::string("cpu  1 2 3 4 5 6 7 ") + stolen_ticks +
                           " 0 0\ncpu0 1 2 3 4 5 6 7 8 0 0\n");
    for (const auto& [thread, wait] :
         {std::pair("self/task/7", first_wait), {"self/task/8", second_wait}}) {
      std::filesystem::create_directories(proc.path() / thread);
      proc.write(std::string(thread) + "/schedstat", std::string("555 ") + wait + " 9\n");
    }
    return LostTime(proc.path());
  };
  const LostTime start = counting("10", "9000000", "1000000");
  EXPECT_NEAR(counting("10", "10000000", "4000000").since(start), 0.003, 1e-12);
  EXPECT_NEAR(counting("110", "9000000", "1000000").since(start) *
                  static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN)),
              1, 1e-9);
  EXPECT_EQ(LostTime(proc.path() / "absent").since(LostTime(proc.path() / "absent")), 0);
}

}  // namespace
}  // namespace assay::bench
