#include <fmt/format.h>

#include "present/changes.hpp"
#include "present/context_changes.hpp"
#include "present/findings.hpp"
#include "present/reports.hpp"
#include "present/tests.hpp"
#include "present/wording.hpp"

namespace assay::report {

Report compare_report(const Verdict& verdict, const Rules& rules, const Node& baseline) {
  const Node& result = *verdict.nodes.front().node;
  Report report = report_of(verdict, rules);
  report.title = fmt::format("Assay: {} against {}", result.source, baseline.source);
  const std::string run = describe(result.context);
  report.subtitle = run + (run.empty() ? "" : "; ") + describe(rules.criteria().tolerances);
  Section warnings("Warnings of the baseline", Tone::warning);
  if (baseline.context.warnings != result.context.warnings)
    warnings.notes = baseline.context.warnings;
  report.add(std::move(warnings));
  report.add(context_changes(baseline.context, result.context));
  if (result.tests) add_tests(report, *result.tests);
  add_changes(report, verdict.nodes.front(), "Baseline");
  return report;
}

}  // namespace assay::report
