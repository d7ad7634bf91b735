#pragma once

// Whether an installation has a known defect, as the defect's own program shows.
//
// A program is run with two inputs in turn: its control, which is just outside the defect, and its
// trigger. A defect is wrong for the trigger alone, and every time. A sick node has no reason to
// be.

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace assay::test {

struct ProgramRun {
  enum class Outcome : std::uint8_t { right, wrong, crashed };

  Outcome outcome;
  std::string text;  ///< What it printed, or how it ended.
};

enum class Standing : std::uint8_t {
  undecided,   ///< The program needs another run.
  absent,      ///< It does not show, as the table says.
  not_shown,   ///< It does not show, although the table expects it.
  expected,    ///< It shows, as the table says.
  unexpected,  ///< It shows where the table doesn't expect it, and nothing says that it can't.
  regression,  ///< It shows, although this release or an earlier one was seen without it.
  unsound,     ///< The control was wrong, or the trigger was wrong only once.
};

/// The runs of one defect's program on one backend.
struct Examination {
  std::string id;
  std::string backend;
  int kokkos_version = 0;
  std::vector<ProgramRun> runs = {};  ///< Control, trigger, control, trigger.

  [[nodiscard]] bool is_trigger_next() const { return runs.size() % 2 == 1; }
  [[nodiscard]] bool has_crashed() const;
  [[nodiscard]] Standing standing() const;
  /// Whether the defect's cases may be wrong.
  [[nodiscard]] bool excuses() const;
  /// Why the runs fail this node, or nothing if they don't.
  [[nodiscard]] std::string objection() const;
};

/// By id and backend.
using Examinations = std::map<std::pair<std::string, std::string>, Examination>;

}  // namespace assay::test
