#include "judge/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "judge/context_changes.hpp"
#include "judge/row_changes.hpp"
#include "judge/run_facts.hpp"
#include "model/named_row.hpp"

namespace assay::report {
namespace {

/// How the rows with one kind of change are reported.
struct Heading {
  Change change;
  std::string_view title;
  std::string_view clause;
  Tone tone;
  int status;
  Outcome outcome;
};

// clang-format off
constexpr std::array<Heading, 8> headings{{
    {Change::wrong,     "WRONG RESULTS",     "WRONG",             Tone::bad,     exit_wrong,  Outcome::failed},
    {Change::slower,    "Slower",            "slower",            Tone::bad,     exit_slower, Outcome::failed},
    {Change::missing,   "Missing",           "missing",           Tone::bad,     exit_slower, Outcome::failed},
    {Change::too_noisy, "Too noisy to tell", "too noisy to tell", Tone::warning, exit_ok,     Outcome::skipped},
    {Change::faster,    "Faster",            "faster",            Tone::good,    exit_ok,     Outcome::passed},
    {Change::same,      "Unchanged",         "unchanged",         Tone::plain,   exit_ok,     Outcome::passed},
    {Change::added,     "New",               "new",               Tone::plain,   exit_ok,     Outcome::passed},
    {Change::skipped,   "Skipped",           "skipped",           Tone::plain,   exit_ok,     Outcome::skipped},
}};
// clang-format on

/// More repetitions would not settle such a row, so it says what excused it.
std::string drift_excuse(const RowChange& row) {
  if (row.change != Change::too_noisy || -row.relative() > row.after.drift) return "";
  return fmt::format("can drift by {:.0f}% between runs", 100 * row.after.drift);
}

Line change_line(const RowChange& row, Tone tone) {
  if (!row.compared()) return {{row.name, "", "", "", "", "", row.reason}, tone};
  return {
      {row.name, format_rate(row.before.median, row.unit), format_rate(row.after.median, row.unit),
       format_change(row.relative()), format_spread(std::max(row.before.spread, row.after.spread)),
       fmt::format("{:g}%", 100 * row.tolerance), drift_excuse(row)},
      tone};
}

Check change_check(const RowChange& row, const Heading& heading) {
  const std::string detail =
      row.compared()
          ? fmt::format("{} against {} ({})", format_rate(row.after.median, row.unit),
                        format_rate(row.before.median, row.unit), format_change(row.relative()))
          : row.reason;
  return {std::string(family_of(row.name)), row.name, heading.outcome,
          fmt::format("{}: {}", heading.clause, detail)};
}

void report_changes(Report& report, const Heading& heading, const std::vector<RowChange>& rows) {
  Section section(std::string(heading.title), heading.tone,
                  {{"Row"},
                   {"Baseline", Align::right},
                   {"Result", Align::right},
                   {"Change", Align::right},
                   {"Spread", Align::right},
                   {"Tolerance", Align::right},
                   {"Why"}});
  for (const RowChange& row : rows) {
    if (row.change != heading.change) continue;
    section.lines.push_back(change_line(row, heading.tone));
    report.checks.push_back(change_check(row, heading));
  }
  if (section.lines.empty()) return;
  if (heading.change == Change::too_noisy) section.notes.emplace_back(noise_remedy);
  report.conclude(heading.status,
                  fmt::format("{} {}", count_of(section.lines.size(), "row"), heading.clause));
  (heading.change == Change::same ? report.appendices : report.sections)
      .push_back(std::move(section));
}

bool lacks_repetitions(const RowChange& row) {
  return row.compared() && std::min(row.before.repetitions, row.after.repetitions) < 2;
}

}  // namespace

Report compare_report(const Results& baseline, const Results& result,
                      const Tolerances& tolerances) {
  std::vector<RowChange> rows = row_changes(baseline, result, tolerances);
  std::ranges::sort(rows, {}, [](const RowChange& row) {
    return std::pair(-std::abs(row.relative()), std::string_view(row.name));
  });

  Report report;
  report.title = fmt::format("Assay: {} against {}", result.source, baseline.source);
  const std::string run = describe_run(result.context);
  report.subtitle = fmt::format("{}{}{}", run, run.empty() ? "" : "; ", tolerances.describe());
  report.add(context_changes(baseline.context, result.context));
  check_complete(report, result, "run");
  check_complete(report, baseline, "baseline");
  for (const Heading& heading : headings) report_changes(report, heading, rows);

  Section warnings("Warnings", Tone::warning);
  add_warnings(warnings, result.context, "Result: ");
  add_warnings(warnings, baseline.context, "Baseline: ");
  if (std::ranges::any_of(rows, lacks_repetitions)) {
    warnings.notes.emplace_back(single_repetition_warning);
  }
  report.add(std::move(warnings));
  return report;
}

}  // namespace assay::report
