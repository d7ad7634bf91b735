#include "judge/one_node.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "judge/gpu_condition.hpp"
#include "model/peak.hpp"

namespace assay::report {
namespace {

void report_floors(Report& report, NodeRecord& node, const std::vector<Shortfall>& shortfalls) {
  Section section("Below the floor", Tone::bad, {{"Row"}, {"Why"}});
  std::set<std::string_view> rows;
  for (const auto& [row, message] : shortfalls) {
    section.lines.push_back({{row, message}, Tone::bad});
    if (rows.insert(row).second)
      report.checks.push_back({"required", row, Outcome::failed, message});
  }
  if (rows.empty()) return;
  for (RowRecord& row : node.rows) {
    if (rows.contains(row.name)) row.verdict = std::min(row.verdict, RowVerdict::below_floor);
  }
  report.conclude(exit_slower, count_of(rows.size(), "row") + " below the floor");
  report.add(std::move(section));
}

/// Only a strict verdict fails it, but any says so.
void report_not_judged(Report& report, NodeRecord& node, bool strict) {
  const int status = strict ? exit_slower : exit_ok;
  report.conclude(status, "not judged");
  report.checks.push_back({"assay", "judged", strict ? Outcome::failed : Outcome::skipped,
                           "not judged: no row could be held against anything"});
  node.status = format::graver(node.status, status);
}

}  // namespace

void finish_node_report(Report& report, NodeRecord node, const Results& results,
                        const Criteria& criteria, const std::vector<std::string>& warnings) {
  report_floors(report, node, criteria.requirements.shortfalls(results));
  node.is_judged = node.is_judged || !criteria.requirements.floors().empty();
  if (!node.is_judged && report.status == exit_ok) report_not_judged(report, node, criteria.strict);
  if (results.incomplete()) node.status = format::graver(node.status, exit_slower);

  Symptoms symptoms{.wrong = node.status == exit_wrong, .slow = node.status == exit_slower};
  for (const RowRecord& row : node.rows) {
    if (!fails_node(row.verdict, criteria.strict)) continue;
    symptoms.note(row.verdict, row.unit, row.peak_fraction.has_value());
    node.status = format::graver(node.status, symptoms.wrong ? exit_wrong : exit_slower);
  }

  Section causes("Likely causes", Tone::bad);
  Section other("Warnings", Tone::warning);
  other.notes = run_warnings(results);
  for (const Ailment& ailment : gpu_ailments(results.context)) {
    (symptoms.explained_by(ailment) ? causes : other).notes.push_back(as_sentence(ailment.text));
    if (symptoms.explained_by(ailment)) report.conclude(exit_ok, "likely cause: " + ailment.text);
  }
  other.notes.insert(other.notes.end(), warnings.begin(), warnings.end());
  report.add(std::move(causes));
  report.add(std::move(other));

  report.strict = criteria.strict;
  if (node.status != exit_ok && !node.host.empty()) report.failed_hosts.insert(node.host);
  report.for_each_node = [node = std::move(node)](const NodeVisitor& visit) { visit(node); };
}

}  // namespace assay::report
