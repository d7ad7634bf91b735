#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/criteria.hpp"
#include "judge/records.hpp"
#include "model/fleet.hpp"
#include "model/roster.hpp"

// The verdict on a fleet, as data. It points into the fleet.
namespace assay::report {

/// A row that deserves notice on one node.
struct Finding {
  std::size_t row;
  /// `unchanged` here is slower by more than half of the tolerance.
  RowVerdict verdict;
  /// Nothing if the row was not measured.
  const Sample* sample = nullptr;
  /// The rate that it was held against, or 0.
  double reference = 0;
  bool against_baseline = false;
  /// For a wrong row, or one below a floor.
  std::string message = {};

  [[nodiscard]] double change() const {
    return sample == nullptr ? 0 : relative_change(reference, sample->rate.median);
  }
  /// The gravest finding has the least.
  [[nodiscard]] std::pair<RowVerdict, double> rank() const { return {verdict, change()}; }
};

/// What is the matter with a node, the gravest first.
enum class Trouble : std::uint8_t {
  wrong,
  duplicate,
  unstable,
  slow,
  untested,
  too_noisy,
  not_judged,
  none
};

struct NodeVerdict {
  const Node* node;
  /// The gravest first.
  std::vector<Finding> findings = {};
  /// Against its peers, for each of its samples and each scope.
  Comparison comparison = {};
  /// Whether peers, a baseline or a floor gave its speed something to be held against.
  bool is_judged = false;
  /// The gravest of its complaints.
  Trouble trouble = Trouble::none;
  /// Why it fails, as in "3 rows lagging".
  std::vector<std::string> complaints = {};

  void complain(Trouble kind, std::string text);
  [[nodiscard]] bool fails() const { return trouble != Trouble::none; }
  [[nodiscard]] int status() const;
};

struct GroupVerdict {
  std::string hardware;
  const HardwareGroup* group;
  RowRules rules;
  Yardstick peers;
  /// Failing nodes first, the worst of them in front; then the others in the order of their files.
  std::vector<NodeVerdict> nodes = {};
  /// Sentences on nodes that are slow together: those that fail for it, and those that only lag.
  std::vector<std::string> splits = {};
  std::vector<std::string> lagging_hosts = {};
  std::vector<std::string> warnings = {};
  /// The group's rows, and then any that only the baseline has.
  std::vector<RowKind> rows = {};

  [[nodiscard]] std::size_t failing_nodes() const;
  /// "-11.9%: 3.70 TB/s against 4.20 TB/s", and the like.
  [[nodiscard]] std::string describe(const Finding& finding) const;
};

/// Someone who ought to have left a result.
struct Absence {
  /// As in "rank 3 is missing".
  std::string text;
  /// Empty if nothing tells which host it was.
  std::string host = {};
};

struct FleetVerdict {
  std::vector<GroupVerdict> groups;
  std::vector<Absence> absences;
  std::vector<std::string> warnings;
};

struct FleetCriteria {
  Criteria criteria = {};
  Roster roster = {};
  std::optional<Results> baseline = {};
};

/// Throws an InputError for a pattern that matches no row, or a baseline that can't serve as one.
FleetVerdict judge_fleet(const Fleet& fleet, const FleetCriteria& asked);

}  // namespace assay::report
