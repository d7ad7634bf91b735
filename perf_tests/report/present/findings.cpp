#include "present/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assay/format/row_name.hpp"
#include "model/group_by.hpp"
#include "present/actions.hpp"
#include "present/checks.hpp"
#include "present/wording.hpp"

namespace assay::report {
namespace {

using Findings = std::vector<const Finding*>;

/// More would bury the first in the banner. The tables have them all.
constexpr std::size_t most_clauses = 5;
/// A family with more operations that share a finding gets one line for them all.
constexpr std::size_t most_operations_named = 3;

bool is_of_a_rate(const Finding& finding) {
  return finding.against != Against::nothing || finding.reason == Reason::missing_row;
}

template <class Name>
std::set<std::string> names_in(const Findings& findings, const Name& name_of) {
  std::set<std::string> names;
  for (const Finding* finding : findings) names.emplace(name_of(*finding));
  names.erase("");
  return names;
}

std::string clause_of(const Findings& alike) {
  const Finding& first = *alike.front();
  std::string clause =
      clause_for(first, std::max<std::size_t>(1, names_in(alike, subject_of).size()));
  if (alike.size() == 1 && first.subject != Subject::row && first.against != Against::nothing)
    clause += " by " + format_spread(1 - first.value);
  const std::set<std::string> hosts = names_in(alike, host_of);
  if (!hosts.empty() && first.action() != Action::none) clause += " on " + name_some(hosts);
  return first.cause == Cause::none || first.subject == Subject::gpu ||
                 first.action() == Action::none
             ? clause
             : fmt::format("{} (cause: {})", clause, code_of(first.cause));
}

/// The line that each finding of a rate belongs in: that of its scope, if the scope has the same
/// finding, and else that of its operation or its family.
std::map<const Finding*, std::string> topics_of(const Findings& findings) {
  using Kind = std::tuple<const Node*, Reason, Cause, std::string_view>;
  const auto kind_in = [](const Finding* finding, std::string_view family) {
    return Kind(finding->node, finding->reason, finding->cause, family);
  };
  std::map<Kind, const Finding*> scopes;
  std::map<Kind, std::set<std::string_view>> operations;
  for (const Finding* finding : findings) {
    if (!is_of_a_rate(*finding)) continue;
    if (finding->subject != Subject::row) scopes[kind_in(finding, finding->name)] = finding;
    operations[kind_in(finding, format::family_of(finding->name))].insert(
        format::operation_of(finding->name));
  }
  std::map<const Finding*, std::string> topics;
  for (const Finding* finding : findings) {
    if (!is_of_a_rate(*finding)) continue;
    const std::string_view family = format::family_of(finding->name);
    const auto scope = scopes.contains(kind_in(finding, ""))
                           ? scopes.find(kind_in(finding, ""))
                           : scopes.find(kind_in(finding, family));
    const bool is_widespread = operations[kind_in(finding, family)].size() > most_operations_named;
    topics[finding] =
        scope != scopes.end()
            ? subject_of(*scope->second)
            : std::string(is_widespread ? family : format::operation_of(finding->name));
  }
  return topics;
}

/// `together` have one reason and cause, and the gravest comes first.
Line line_of(Findings together, const std::string& topic, bool names_nodes) {
  const auto node_of = [&](const Finding& finding) {
    return finding.node == nullptr || !(names_nodes || finding.subject == Subject::gpu)
               ? ""
               : finding.node->label();
  };
  const std::string nodes = name_some(names_in(together, node_of));
  const auto is_row = [](const Finding* finding) { return finding->subject == Subject::row; };
  if (!std::ranges::all_of(together, is_row))
    std::erase_if(together, is_row);  // Their scope speaks for them.
  const Finding& first = *together.front();
  const std::set<std::string> subjects = names_in(together, subject_of);
  Line line{{std::string(code_of(first.cause)), nodes, name_some(subjects), describe(first)}};
  if (together.size() == 1 || !is_of_a_rate(first)) return line;
  if (subjects.size() > 1)
    line.cells[2] = fmt::format("{} of {}", count_of(subjects.size(), "row"), topic);
  if (first.reason == Reason::too_noisy || first.reason == Reason::missing_row) return line;
  const auto change_of = [](const Finding* finding) {
    return relative_change(finding->reference, finding->value);
  };
  const auto [worst, least] = std::ranges::minmax(together, {}, change_of);
  line.cells[3] =
      fmt::format("{} to {}", format_change(change_of(least)), format_change(change_of(worst)));
  if (subjects.size() > 1) line.cells[3] += "; the worst is " + subject_of(*worst);
  return line;
}

void add_tables(Report& report, const Findings& findings) {
  const std::vector<Column> columns{{"Cause"}, {"Node"}, {"What"}, {"Finding"}};
  std::map<int, Section> tables{
      {format::exit_wrong, {"WRONG RESULTS", Tone::bad, columns}},
      {format::exit_usage, {"Unreadable files", Tone::bad, columns}},
      {format::exit_slower, {"Slow, sick or missing", Tone::bad, columns}},
      {format::exit_unsure, {"Could not be told", Tone::warning, columns}},
      {format::exit_ok, {"Remarks", Tone::plain, columns}}};
  std::map<const Finding*, std::string> topics = topics_of(findings);
  const auto line_key = [&](const Finding* finding) {
    const bool is_the_nodes_own =
        finding->subject == Subject::gpu || finding->subject == Subject::host;
    return std::tuple(finding->reason, finding->cause, finding->against,
                      topics.contains(finding)
                          ? topics[finding]
                          : describe(*finding) + (is_the_nodes_own ? "" : subject_of(*finding)));
  };
  for (const Findings& together : group_by(findings, line_key)) {
    const bool is_of_another_file = !report.verdict->nodes.empty() &&
                                    together.front()->node != report.verdict->nodes.front().node;
    Line line = line_of(together, topics[together.front()], report.verdict->nodes.size() > 1);
    if (together.front()->status(false) == format::exit_wrong &&
        together.front()->node != nullptr && (is_of_another_file || together.size() > 1))
      line.cells[3] += fmt::format(
          " [{}]", name_some(names_in(
                       together, [](const Finding& finding) { return finding.node->source; })));
    tables.at(together.front()->status(false)).lines.push_back(std::move(line));
  }
  for (const int status : {format::exit_wrong, format::exit_usage, format::exit_slower,
                           format::exit_unsure, format::exit_ok})
    report.add(std::move(tables.at(status)));
}

Section warnings_section(const Verdict& verdict) {
  std::map<std::string, std::set<std::string>> hosts;
  for (const NodeVerdict& judged : verdict.nodes) {
    for (const std::string& warning : judged.node->context.warnings)
      hosts[warning].insert(judged.node->host());
  }
  Section section("Warnings", Tone::warning);
  for (const auto& [warning, names] : hosts)
    section.notes.push_back(verdict.nodes.size() > 1 ? name_some(names) + ": " + warning : warning);
  return section;
}

}  // namespace

Report report_of(const Verdict& verdict, const Rules& rules) {
  Report report{&verdict, &rules, verdict.status()};
  Findings findings = verdict.all_findings();
  std::ranges::sort(findings, {}, [](const Finding* finding) {
    return std::pair(finding->gravity(), finding->node);
  });

  const auto clause_key = [](const Finding* finding) {
    return std::tuple(finding->reason, finding->subject, finding->cause);
  };
  for (const Findings& alike : group_by(findings, clause_key)) {
    auto& clauses = alike.front()->action() == Action::none ? report.remarks : report.clauses;
    if (clauses.size() <= most_clauses)
      clauses.push_back(clauses.size() < most_clauses ? clause_of(alike) : "and more");
  }
  add_actions(report, findings);
  add_tables(report, findings);
  report.add(warnings_section(verdict));
  report.checks = checks_of(verdict, rules);
  return report;
}

}  // namespace assay::report
