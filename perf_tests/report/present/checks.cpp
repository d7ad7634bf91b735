#include "present/checks.hpp"

#include <fmt/format.h>

#include <map>

#include "assay/format/row_name.hpp"
#include "present/wording.hpp"

namespace assay::report {
namespace {

/// A node that is slow in every row would otherwise fill pages. The CSV has them all.
constexpr std::size_t most_findings_of_a_node = 10;

Outcome outcome_of(int status) {
  if (status == format::exit_usage) return Outcome::error;
  if (status == format::exit_unsure) return Outcome::skipped;
  return status == format::exit_ok ? Outcome::passed : Outcome::failed;
}

std::string message_of(const Finding& finding) {
  const std::string text = fmt::format("{}: {}", code_of(finding.reason), describe(finding));
  return finding.cause == Cause::none ? text
                                      : fmt::format("{} (cause: {})", text, code_of(finding.cause));
}

Check check_of(const Finding& finding, bool strict) {
  const std::string name = subject_of(finding);
  return {"assay", finding.node != nullptr ? finding.node->label() + ": " + name : name,
          outcome_of(finding.status(strict)), message_of(finding)};
}

Check check_of(const NodeVerdict& node, const Verdict& verdict) {
  std::vector<std::string> lines;
  for (const Finding& finding : node.findings) {
    if (lines.size() < most_findings_of_a_node)
      lines.push_back(subject_of(finding) + ": " + message_of(finding));
  }
  return {node.node->hardware(), node.node->label(), outcome_of(verdict.status_of(node)),
          joined(lines, "\n")};
}

void add_rows_and_tests(const NodeVerdict& node, const Verdict& verdict, const Rules& rules,
                        std::vector<Check>& checks) {
  std::map<std::string_view, std::size_t> by_name;
  for (const RowRecord& row : node.rows) {
    const RowKind& kind = rules.kind(row.row);
    by_name[kind.name] = checks.size();
    checks.push_back(
        {std::string(format::family_of(kind.name)), kind.name,
         row.sample == nullptr || row.verdict == RowVerdict::shown_only ? Outcome::skipped
                                                                        : Outcome::passed,
         fmt::format(
             "{}: {}", code_of(row.verdict),
             row.sample != nullptr ? format_rate(row.sample->rate.median, kind.unit) : "no rate")});
  }
  for (std::size_t i = 0; node.node->tests && i < node.node->tests->tests.size(); ++i) {
    const TestRecord& test = node.node->tests->tests[i];
    const bool has_passed = test.status == TestStatus::passed;
    checks.push_back({"tests." + test.area, test.name,
                      has_passed        ? Outcome::passed
                      : test.is_wrong() ? Outcome::failed
                                        : Outcome::skipped,
                      has_passed ? "" : fmt::format("{}: {}", name_of(test.status), test.message)});
  }
  for (const Finding& finding : node.findings) {
    if (finding.action() == Action::none ||
        (finding.reason == Reason::wrong_test && finding.node == node.node))
      continue;
    if (auto row = by_name.extract(finding.name); row && finding.subject == Subject::row) {
      checks[row.mapped()].outcome = outcome_of(finding.status(verdict.strict));
      checks[row.mapped()].message = message_of(finding);
    } else {
      checks.push_back(check_of(finding, verdict.strict));
    }
  }
}

}  // namespace

std::vector<Check> checks_of(const Verdict& verdict, const Rules& rules) {
  std::vector<Check> checks;
  for (const NodeVerdict& node : verdict.nodes) {
    verdict.nodes.size() == 1 ? add_rows_and_tests(node, verdict, rules, checks)
                              : checks.push_back(check_of(node, verdict));
  }
  for (const Finding& finding : verdict.findings) {
    if (finding.action() != Action::none) checks.push_back(check_of(finding, verdict.strict));
  }
  return checks;
}

}  // namespace assay::report
