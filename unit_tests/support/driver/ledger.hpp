#pragma once

// What is known of a run. The process that runs the tests tells it in events, so that the ledger
// can be kept by another, where a crash does not take it along.

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assay/format/test_record.hpp"
#include "support/property/examination.hpp"

namespace assay::test {

/// A word from `event_kind`, and then the fields that it has.
using Event = std::vector<std::string>;

namespace event_kind {
inline constexpr const char* context = "context";    ///< key, value
inline constexpr const char* planned = "planned";    ///< every test's name, in the order of running
inline constexpr const char* started = "started";    ///< name, file, line
inline constexpr const char* finished = "finished";  ///< status, milliseconds, message, defects
inline constexpr const char* misused = "misused";    ///< what is wrong with the command line
// A run of a known defect's program.
inline constexpr const char* program_started =
    "program_started";                                         ///< id, backend, Kokkos's version
inline constexpr const char* program_ended = "program_ended";  ///< outcome, text, "spoiled" or ""
inline constexpr const char* done = "done";
}  // namespace event_kind

using format::TestStatus;

/// A test's record, with what only GoogleTest's formats and the summary need.
struct TestRun : format::TestRecord {
  explicit TestRun(const std::string& full_name, std::string source_file = {}, int source_line = 0);

  std::string file;
  int line;
  double seconds = 0;

  [[nodiscard]] std::string suite() const { return name.substr(0, name.find('.')); }
  /// Empty if the test is of no one backend.
  [[nodiscard]] std::string backend() const;
};

/// The areas of Kokkos, and last "Assay", for the tests of its own library and programs.
const std::vector<std::string>& areas();

using BackendsByDefect = std::map<std::string, std::vector<std::string>>;

struct Ledger {
  std::map<std::string, std::string> context;
  std::vector<TestRun> tests;
  Examinations examinations;
  std::optional<std::string> usage_error;
  std::optional<std::string> incomplete;  ///< Why the run was cut short.

  /// Called when a test has been planned, has started or has finished.
  std::function<void()> on_change = [] {};

  // Of the process that is running tests now.
  std::deque<std::string> waiting;  ///< The tests that have not finished, the running one first.
  std::optional<TestRun> running;
  /// The examination whose program is running, or ran last.
  Examination* examination = nullptr;
  bool is_in_program = false;
  bool is_spoiled_by_program = false;
  std::size_t tests_planned = 0;
  bool has_plan = false;
  bool is_done = false;

  /// Forgets what was known of the last process, but for the tests that are waiting.
  void expect_new_process();
  void apply(const Event& event);
  /// Ends the running test, or notes what happened outside of any test under `otherwise_named`.
  void finish(TestStatus how, double seconds, const std::string& message,
              const char* otherwise_named, const std::string& defects = {});

  [[nodiscard]] BackendsByDefect defects_with(std::initializer_list<Standing> standings) const;
  /// The known defects that showed, and fail nothing.
  [[nodiscard]] BackendsByDefect defects_shown() const {
    return defects_with({Standing::expected, Standing::unexpected});
  }
  [[nodiscard]] format::TestTally tally() const;
  [[nodiscard]] int exit_status() const;
};

}  // namespace assay::test
