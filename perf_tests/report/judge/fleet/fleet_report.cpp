#include "judge/fleet/fleet_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "judge/conformance.hpp"
#include "judge/fleet/node_records.hpp"
#include "judge/fleet/overview.hpp"
#include "judge/gpu_condition.hpp"
#include "judge/run_facts.hpp"

namespace assay::report {
namespace {

/// A node that is slow in every row would otherwise fill pages. The CSV has them all.
constexpr std::size_t most_rows_of_a_node = 10;

/// For each Trouble but `none`, what the headline says of its nodes.
constexpr std::array<std::string_view, 7> trouble_clauses{
    "WRONG",
    "with a GPU or a result that appears twice",
    "unstable",
    "slow or lacking rows",
    "lacking tests or benchmarks",
    "too noisy to tell",
    "not judged"};

/// The parts of the report that name nodes.
struct NodeTables {
  bool strict;
  Section wrong{"WRONG RESULTS", Tone::bad, {{"Node"}, {"Row or test"}, {"Error"}}};
  Section failing{"Failing nodes",
                  Tone::bad,
                  {{"Node"}, {"Faults"}, {"Worst lag", Align::right}, {"Likely cause"}, {"File"}}};
  Section rows{"Slow and missing rows", Tone::bad, {{"Node"}, {"Row"}, {"Finding"}}};
  Section unjudged{"Not judged", Tone::warning, {{"Node"}, {"Kind"}, {"File"}}};
  /// The hosts of each ailment that explains no failure.
  std::map<std::string, std::set<std::string>> ailments = {};
  std::array<std::size_t, trouble_clauses.size()> troubled = {};
  std::size_t explained = 0;

  Check add(const GroupVerdict& group, const NodeVerdict& node) {
    const std::string label = node.node->label();
    Check check{group.hardware, label, Outcome::passed, joined(node.complaints, ", ")};
    const std::string cause = likely_cause(group, node);
    if (!node.fails()) {
      if (node.is_judged) return check;
      unjudged.lines.push_back({{label, group.hardware, node.node->source}});
      return {group.hardware, label, Outcome::skipped, "not judged"};
    }
    ++troubled.at(static_cast<std::size_t>(node.trouble));
    explained += cause.empty() ? 0 : 1;
    failing.lines.push_back({{label, check.message, worst_lag(node), cause, node.node->source}});
    check.outcome = Outcome::failed;
    if (!cause.empty()) check.message += "; likely cause: " + cause;
    add_details(group, node, check);
    return check;
  }

 private:
  static std::string worst_lag(const NodeVerdict& node) {
    const auto lag = std::ranges::find(node.findings, RowVerdict::slower, &Finding::verdict);
    return lag == node.findings.end() ? "" : format_change(lag->change());
  }

  std::string likely_cause(const GroupVerdict& group, const NodeVerdict& node) {
    Symptoms symptoms{.wrong = node.trouble == Trouble::wrong,
                      .slow = node.trouble == Trouble::slow};
    for (const Finding& finding : node.findings) {
      if (!fails_node(finding.verdict, strict)) continue;
      symptoms.note(finding.verdict, group.rows[finding.row].unit,
                    finding.sample != nullptr && finding.sample->peak_fraction);
    }
    std::vector<std::string> causes;
    for (const Ailment& ailment : gpu_ailments(node.node->context)) {
      if (symptoms.explained_by(ailment)) {
        causes.push_back(ailment.text);
      } else {
        ailments[ailment.text].insert(node.node->host());
      }
    }
    return joined(causes, "; ");
  }

  void add_details(const GroupVerdict& group, const NodeVerdict& node, Check& check) {
    const auto list = [&](Section& section, const std::string& name, const std::string& text) {
      section.lines.push_back(
          {{check.name, name, text}, &section == &wrong ? Tone::bad : Tone::plain});
      check.message += fmt::format("\n{}: {}", name, text);
    };
    if (node.node->tests) {
      for (const TestCase& test : node.node->tests->tests) {
        if (test.is_wrong()) list(wrong, test.name, describe_failure(test));
      }
    }
    std::size_t slow_rows = 0;
    for (const Finding& finding : node.findings) {
      const std::string& row = group.rows[finding.row].name;
      if (finding.verdict == RowVerdict::wrong) {
        list(wrong, row, finding.message);
      } else if (fails_node(finding.verdict, strict) && ++slow_rows <= most_rows_of_a_node) {
        list(rows, row, group.describe(finding));
      }
    }
    if (slow_rows > most_rows_of_a_node) {
      list(rows, count_of(slow_rows - most_rows_of_a_node, "more row"), "see --csv");
    }
  }
};

void report_absences(Report& report, const std::vector<Absence>& absences) {
  if (absences.empty()) return;
  Section section("Missing results", Tone::bad, {{"Who"}});
  for (const Absence& absence : absences) {
    section.lines.push_back({{absence.text}, Tone::bad});
    report.checks.push_back({"missing", absence.text, Outcome::failed, absence.text});
    if (!absence.host.empty()) report.failed_hosts.insert(absence.host);
  }
  report.conclude(exit_slower, absences.front().text + (absences.size() > 1 ? ", and more" : ""));
  report.add(std::move(section));
}

void report_slow_together(Report& report, const std::vector<GroupVerdict>& groups) {
  Section splits("A split fleet", Tone::bad);
  Section lagging("Hosts that lag together", Tone::warning);
  for (const GroupVerdict& group : groups) {
    std::ranges::copy(group.splits, std::back_inserter(splits.notes));
    std::ranges::copy(group.lagging_hosts, std::back_inserter(lagging.notes));
  }
  if (!splits.notes.empty()) report.conclude(exit_slower, "the fleet is split");
  if (!lagging.notes.empty()) {
    report.conclude(exit_ok,
                    count_of(lagging.notes.size(), "group") + " of hosts lagging together");
  }
  report.add(std::move(splits));
  report.add(std::move(lagging));
}

void conclude_on_nodes(Report& report, const NodeTables& tables, std::size_t nodes) {
  for (std::size_t trouble = 0; trouble < trouble_clauses.size(); ++trouble) {
    if (tables.troubled[trouble] == 0) continue;
    report.conclude(
        static_cast<Trouble>(trouble) == Trouble::wrong ? exit_wrong : exit_slower,
        fmt::format("{} {}", count_of(tables.troubled[trouble], "node"), trouble_clauses[trouble]));
  }
  if (tables.explained > 0) {
    report.conclude(exit_ok, fmt::format("the GPU's condition explains {}",
                                         count_of(tables.explained, "failure")));
  }
  const std::size_t unjudged = tables.unjudged.lines.size();
  report.conclude(exit_ok,
                  count_of(nodes - tables.failing.lines.size() - unjudged, "node") + " ok");
  if (unjudged > 0) report.conclude(exit_ok, count_of(unjudged, "node") + " not judged");
}

}  // namespace

Report fleet_report(const FleetVerdict& verdict, const std::vector<std::string>& unreadable,
                    const FleetCriteria& asked) {
  Report report;
  report.strict = asked.criteria.strict;
  NodeTables tables{report.strict};
  DefectList defects;
  for (const GroupVerdict& group : verdict.groups) {
    for (const NodeVerdict& node : group.nodes) {
      report.checks.push_back(tables.add(group, node));
      const std::string host = setting(node.node->context, key::host_name);
      if (node.fails() && !host.empty()) report.failed_hosts.insert(host);
      if (node.node->tests) defects.add(*node.node->tests, node.node->host());
    }
  }
  report.title = "Assay: a fleet of " + count_of(report.checks.size(), "node");
  report.subtitle = fmt::format("Each against the median of its kind of hardware{}; {}",
                                asked.baseline ? ", and against " + asked.baseline->source : "",
                                asked.criteria.tolerances.describe());
  conclude_on_nodes(report, tables, report.checks.size());

  report.add(groups_section(verdict.groups));
  report.add(std::move(tables.wrong));
  report_unreadable(report, unreadable);
  report_absences(report, verdict.absences);
  report_slow_together(report, verdict.groups);
  report.add(std::move(tables.failing));
  tables.unjudged.notes = {
      "It takes three nodes of a kind to tell which is slow. Give --baseline or --require."};
  report.add(std::move(tables.unjudged));
  defects.report_to(report);
  report.add(odd_settings_section(verdict.groups));
  report.add(fleet_warnings_section(verdict, tables.ailments));

  Section noisy = noisy_rows_section(verdict.groups);
  if (!noisy.lines.empty()) {
    report.conclude(exit_ok, count_of(noisy.lines.size(), "row") + " too noisy to tell");
  }
  tables.rows.is_long_list = noisy.is_long_list = true;
  report.add(std::move(tables.rows));
  report.add(std::move(noisy));
  report.add(shown_only_section(verdict.groups));
  for (const GroupVerdict& group : verdict.groups) {
    if (!group.rows.empty()) report.appendices.push_back(medians_section(group));
  }
  report.for_each_node = [&verdict](const NodeVisitor& visit) {
    for (const GroupVerdict& group : verdict.groups) {
      for (const NodeVerdict& node : group.nodes) visit(record_of(group, node));
    }
  };
  return report;
}

}  // namespace assay::report
