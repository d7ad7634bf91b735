#include "judge/fleet/fleet_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/fleet/overview.hpp"

namespace assay::report {
namespace {

std::string summarise_faults(const NodeVerdict& node) {
  std::vector<std::string> faults;
  const auto mention = [&](Fault fault, std::string_view word) {
    const std::size_t rows = node.count(fault);
    if (rows > 0) faults.push_back(fmt::format("{} {}", count_of(rows, "row"), word));
  };
  mention(Fault::wrong, "WRONG");
  if (node.node->incomplete) faults.emplace_back("incomplete");
  mention(Fault::missing, "missing");
  mention(Fault::lagging, "lagging");
  return fmt::format("{}", fmt::join(faults, ", "));
}

/// The parts of the report that name nodes.
struct NodeTables {
  Section wrong{"WRONG RESULTS", Tone::bad, {{"Node"}, {"Row"}, {"Error"}}};
  Section failing{
      "Failing nodes", Tone::bad, {{"Node"}, {"Faults"}, {"Worst lag", Align::right}, {"File"}}};
  Section rows{"Lagging and missing rows", Tone::bad, {{"Node"}, {"Row"}, {"Against the median"}}};
  std::vector<Check> checks;
  std::size_t wrong_nodes = 0;

  void add(const GroupVerdict& group, const NodeVerdict& node) {
    const std::string label = node.node->label();
    Check& check = checks.emplace_back(Check{group.hardware, label, Outcome::passed, ""});
    if (!node.fails()) return;

    const std::string faults = summarise_faults(node);
    check.outcome = Outcome::failed;
    check.message = faults;
    std::string worst_lag;
    for (const Finding& finding : node.findings) {
      if (!finding.fails()) break;
      const std::string& row = group.group->row_names[finding.row];
      const std::string description = group.describe(finding);
      check.message += fmt::format("\n{} {}", row, description);
      if (finding.fault == Fault::wrong) {
        wrong.lines.push_back({{label, row, *finding.error}, Tone::bad});
      } else {
        rows.lines.push_back({{label, row, description}});
      }
      if (finding.fault == Fault::lagging && worst_lag.empty()) {
        worst_lag = format_change(finding.change);
      }
    }
    failing.lines.push_back({{label, faults, worst_lag, node.node->source}});
    if (node.count(Fault::wrong) > 0) ++wrong_nodes;
  }
};

void report_unreadable(Report& report, const std::vector<std::string>& unreadable) {
  if (unreadable.empty()) return;
  Section section("Unreadable files", Tone::bad, {{"File and cause"}});
  for (const std::string& message : unreadable) {
    section.lines.push_back({{message}});
    report.checks.push_back({"unreadable", message, Outcome::error, message});
  }
  report.conclude(exit_usage, count_of(unreadable.size(), "file") + " unreadable");
  report.add(std::move(section));
}

}  // namespace

Report fleet_report(const std::vector<GroupVerdict>& groups,
                    const std::vector<std::string>& unreadable, const Tolerances& tolerances) {
  NodeTables tables;
  for (const GroupVerdict& group : groups) {
    for (const NodeVerdict& node : group.nodes) tables.add(group, node);
  }
  const std::size_t nodes = tables.checks.size();
  const std::size_t failing = tables.failing.lines.size();

  Report report;
  report.title = "Assay: a fleet of " + count_of(nodes, "node");
  report.subtitle = "Each against the median of its kind of hardware; " + tolerances.describe();
  report.checks = std::move(tables.checks);
  if (tables.wrong_nodes > 0) {
    report.conclude(exit_wrong, count_of(tables.wrong_nodes, "node") + " WRONG");
  }
  if (failing > tables.wrong_nodes) {
    report.conclude(exit_slower,
                    count_of(failing - tables.wrong_nodes, "node") + " slow or lacking rows");
  }
  report.add(groups_section(groups));
  report.add(std::move(tables.wrong));
  report_unreadable(report, unreadable);
  report.add(std::move(tables.failing));
  report.add(odd_settings_section(groups));
  report.add(fleet_warnings_section(groups));
  report.conclude(exit_ok, count_of(nodes - failing, "node") + " ok");

  Section noisy = noisy_rows_section(groups);
  if (!noisy.lines.empty()) {
    report.conclude(exit_ok, count_of(noisy.lines.size(), "row") + " too noisy to tell");
  }
  tables.rows.after_charts = noisy.after_charts = true;
  report.add(std::move(tables.rows));
  report.add(std::move(noisy));
  for (const GroupVerdict& group : groups) report.appendices.push_back(medians_section(group));
  return report;
}

}  // namespace assay::report
