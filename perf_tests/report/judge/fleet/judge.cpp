#include "judge/fleet/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "judge/fleet/group_judge.hpp"
#include "judge/fleet/roll_call.hpp"
#include "judge/fleet/slow_together.hpp"
#include "judge/row_changes.hpp"
#include "judge/run_facts.hpp"
#include "model/pattern.hpp"

namespace assay::report {
namespace {

/// A fault of the baseline would otherwise have every node drained.
void require_sound_baseline(const Results& baseline) {
  require_usable_baseline(baseline);
  const auto wrong = std::ranges::find(baseline.rows, RowState::wrong, &Row::state);
  if (wrong == baseline.rows.end() && !baseline.incomplete()) return;
  throw InputError(fmt::format("{}: {}, so record a new baseline", baseline.source,
                               baseline.incomplete() ? "incomplete" : wrong->name + " is wrong"));
}

void require_matches(const FleetVerdict& verdict, const Criteria& criteria) {
  if (verdict.groups.empty()) return;  // No file was readable, and the report will say why.
  std::vector<std::string> names;
  for (const GroupVerdict& group : verdict.groups) {
    for (const RowKind& row : group.rows) names.push_back(row.name);
  }
  if (!names.empty()) criteria.tolerances.require_matches(names);
  for (const Floor& floor : criteria.requirements.floors()) {
    require_match("--require", floor.pattern(), names);
  }
}

/// Peers can't show that all of them are the wrong part.
void note_lack_of_baseline(GroupVerdict& group, bool strict) {
  group.warnings.push_back(group.hardware +
                           ": not held against the baseline, which is of other hardware.");
  if (!strict) return;
  for (NodeVerdict& node : group.nodes) {
    node.complain(Trouble::not_judged, "the baseline is of other hardware");
  }
}

auto urgency(const NodeVerdict& node) {
  const bool has_finding = node.fails() && !node.findings.empty();
  const auto worst =
      has_finding ? node.findings.front().rank() : std::pair(RowVerdict::skipped, 0.0);
  return std::tuple(node.trouble, worst, node.node);
}

}  // namespace

void NodeVerdict::complain(Trouble kind, std::string text) {
  complaints.insert(kind < trouble ? complaints.begin() : complaints.end(), std::move(text));
  trouble = std::min(trouble, kind);
}

int NodeVerdict::status() const {
  if (trouble == Trouble::wrong) return exit_wrong;
  return fails() ? exit_slower : exit_ok;
}

std::size_t GroupVerdict::failing_nodes() const {
  return static_cast<std::size_t>(std::ranges::count_if(nodes, &NodeVerdict::fails));
}

std::string GroupVerdict::describe(const Finding& finding) const {
  if (finding.verdict == RowVerdict::wrong) return "WRONG: " + finding.message;
  if (finding.verdict == RowVerdict::missing) return "missing";
  if (finding.verdict == RowVerdict::below_floor) return finding.message;
  const Unit unit = rows[finding.row].unit;
  const Rate& rate = finding.sample->rate;
  const std::string own =
      finding.verdict == RowVerdict::unstable
          ? "unstable: " + describe_range(rate, unit)
          : format_change(finding.change()) + ": " + format_rate(rate.median, unit);
  return fmt::format("{} against {}{}", own, finding.against_baseline ? "the baseline's " : "",
                     format_rate(finding.reference, unit));
}

FleetVerdict judge_fleet(const Fleet& fleet, const FleetCriteria& asked) {
  const Results* const baseline = asked.baseline ? &*asked.baseline : nullptr;
  if (baseline != nullptr) require_sound_baseline(*baseline);
  // A baseline of hardware that the fleet lacks can only be meant for all of it.
  const bool baseline_is_for_all =
      baseline != nullptr && !fleet.groups.contains(hardware_of(baseline->context));
  double comparisons = 0;
  for (const auto& entry : fleet.groups) {
    comparisons += static_cast<double>(entry.second.nodes.size()) * (baseline != nullptr ? 2 : 1);
  }

  FleetVerdict verdict;
  for (const auto& [hardware, group] : fleet.groups) {
    const bool has_baseline =
        baseline_is_for_all || (baseline != nullptr && hardware == hardware_of(baseline->context));
    verdict.groups.push_back(judge_group(hardware, group, asked.criteria,
                                         has_baseline ? baseline : nullptr,
                                         fleet_false_alarm_rate / comparisons));
    if (baseline != nullptr && !has_baseline)
      note_lack_of_baseline(verdict.groups.back(), asked.criteria.strict);
  }
  require_matches(verdict, asked.criteria);
  call_the_roll(verdict, asked);

  for (GroupVerdict& group : verdict.groups) {
    find_split(group);
    find_lagging_hosts(group);
    for (NodeVerdict& node : group.nodes) {
      if (!node.node->has_benchmarks) node.is_judged = true;  // Tests need no peers.
      if (asked.criteria.strict && !node.is_judged)
        node.complain(Trouble::not_judged, "not judged");
    }
    std::ranges::sort(group.nodes, {}, urgency);
  }
  return verdict;
}

}  // namespace assay::report
