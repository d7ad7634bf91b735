#include "judge/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "judge/context_changes.hpp"
#include "judge/one_node.hpp"
#include "judge/row_changes.hpp"
#include "judge/run_facts.hpp"
#include "judge/statistics/between_cards.hpp"
#include "model/named_row.hpp"
#include "model/peak.hpp"

namespace assay::report {
namespace {

/// How the rows with one verdict are reported.
struct Heading {
  RowVerdict verdict;
  std::string_view title;
  std::string_view clause;
  Tone tone;
  int status;
  Outcome outcome;
};

// clang-format off
constexpr std::array<Heading, 12> headings{{
    {RowVerdict::wrong,          "WRONG RESULTS",     "WRONG",                 Tone::bad,     exit_wrong,  Outcome::failed},
    {RowVerdict::wrong_baseline, "WRONG BASELINE",    "WRONG in the baseline", Tone::bad,     exit_wrong,  Outcome::failed},
    {RowVerdict::unstable,       "Unstable",          "unstable",              Tone::bad,     exit_slower, Outcome::failed},
    {RowVerdict::slower,         "Slower",            "slower",                Tone::bad,     exit_slower, Outcome::failed},
    {RowVerdict::missing,        "Missing",           "missing",               Tone::bad,     exit_slower, Outcome::failed},
    {RowVerdict::too_noisy,      "Too noisy to tell", "too noisy to tell",     Tone::warning, exit_ok,     Outcome::skipped},
    {RowVerdict::drifted,        "Within their drift", "drifted",              Tone::plain,   exit_ok,     Outcome::passed},
    {RowVerdict::faster,         "Faster",            "faster",                Tone::good,    exit_ok,     Outcome::passed},
    {RowVerdict::unchanged,      "Unchanged",         "unchanged",             Tone::plain,   exit_ok,     Outcome::passed},
    {RowVerdict::shown_only,     "Shown only",        "shown only",            Tone::plain,   exit_ok,     Outcome::skipped},
    {RowVerdict::validated,      "New",               "new",                   Tone::plain,   exit_ok,     Outcome::passed},
    {RowVerdict::skipped,        "Skipped",           "skipped",               Tone::plain,   exit_ok,     Outcome::skipped},
}};
// clang-format on

std::string explanation_of(const RowChange& row) {
  if (row.verdict == RowVerdict::unstable) return describe_range(row.after, row.unit);
  if (row.verdict != RowVerdict::drifted) return "";
  if (-row.relative() > row.after.drift) {
    return fmt::format("a few rows can differ by {} between two GPUs",
                       format_share(drift_between_cards));
  }
  return fmt::format("can drift by {} between runs", format_share(row.after.drift));
}

Line change_line(const RowChange& row, Tone tone) {
  if (!row.compared()) return {{row.name, "", "", "", "", "", row.reason}, tone};
  const bool is_judged = row.verdict != RowVerdict::shown_only;
  return {
      {row.name, format_rate(row.before.median, row.unit), format_rate(row.after.median, row.unit),
       format_change(row.relative()), format_spread(std::max(row.before.spread, row.after.spread)),
       is_judged ? fmt::format("{:g}%", 100 * row.tolerance) : "", explanation_of(row)},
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
    if (row.verdict != heading.verdict) continue;
    section.lines.push_back(change_line(row, heading.tone));
    report.checks.push_back(change_check(row, heading));
  }
  if (section.lines.empty()) return;
  if (heading.verdict == RowVerdict::too_noisy) section.notes.emplace_back(noise_remedy);
  if (heading.verdict == RowVerdict::shown_only) section.notes.emplace_back(shown_only_note);
  if (heading.verdict == RowVerdict::missing) {
    section.notes.emplace_back("To compare a filtered run, name its rows with --only PATTERN.");
  }
  report.conclude(heading.status,
                  fmt::format("{} {}", count_of(section.lines.size(), "row"), heading.clause));
  (heading.verdict == RowVerdict::unchanged ? report.appendices : report.sections)
      .push_back(std::move(section));
}

void report_scopes(Report& report, const std::vector<SlowScope>& scopes) {
  Section section("Slower together", Tone::bad,
                  {{"Rows of"}, {"Rows", Align::right}, {"Median change", Align::right}});
  for (const SlowScope& scope : scopes) {
    section.lines.push_back({{scope.name, std::to_string(scope.shift.rows),
                              format_change(std::expm1(scope.shift.log_ratio))},
                             Tone::bad});
    report.checks.push_back({"assay", scope.name, Outcome::failed, scope.describe()});
    if (scopes.size() <= 3) report.conclude(exit_slower, scope.describe());
  }
  if (scopes.size() > 3)
    report.conclude(exit_slower, fmt::format("{} families slower", scopes.size()));
  report.add(std::move(section));
}

NodeRecord record_changes(const RunChanges& changes, const Results& result) {
  std::unordered_map<std::string_view, const Row*> rows;
  for (const Row& row : result.rows) rows.emplace(row.name, &row);
  NodeRecord node(result.context, result.source);
  node.is_judged = false;
  node.status = changes.slow_scopes.empty() ? exit_ok : exit_slower;
  for (const RowChange& change : changes.rows) {
    const auto own = rows.find(change.name);
    RowRecord& record = node.rows.emplace_back(own == rows.end() ? RowRecord{change.name}
                                                                 : record_of(*own->second));
    record.verdict = change.verdict;
    if (!change.compared()) continue;
    record.reference = change.before.median;
    node.is_judged = node.is_judged || change.verdict != RowVerdict::shown_only;
  }
  return node;
}

bool lacks_repetitions(const RowChange& row) {
  return row.compared() && std::min(row.before.repetitions, row.after.repetitions) < 2;
}

}  // namespace

Report compare_report(const Results& baseline, const Results& result, const Criteria& criteria) {
  RunChanges changes = run_changes(baseline, result, criteria.tolerances);
  NodeRecord node = record_changes(changes, result);
  std::ranges::sort(changes.rows, {}, [](const RowChange& row) {
    return std::pair(-std::abs(row.relative()), std::string_view(row.name));
  });

  Report report;
  report.title = fmt::format("Assay: {} against {}", result.source, baseline.source);
  const std::string run = describe_run(result.context);
  report.subtitle = run + (run.empty() ? "" : "; ") + criteria.tolerances.describe();
  report.add(context_changes(baseline.context, result.context));
  check_complete(report, result.source, result.context, "run");
  check_complete(report, baseline.source, baseline.context, "baseline");
  for (Heading heading : headings) {
    if (heading.verdict == RowVerdict::unstable) report_scopes(report, changes.slow_scopes);
    if (heading.verdict == RowVerdict::too_noisy && criteria.strict) {
      heading = {heading.verdict, heading.title, heading.clause,
                 Tone::bad,       exit_slower,   Outcome::failed};
    }
    report_changes(report, heading, changes.rows);
  }

  std::vector<std::string> warnings = run_warnings(baseline);
  for (std::string& warning : warnings) warning.insert(0, "Baseline: ");
  if (std::ranges::any_of(changes.rows, lacks_repetitions)) {
    warnings.emplace_back(single_repetition_warning);
  }
  if (changes.disturbance.value > 0) {
    report.conclude(exit_ok, "the runs were disturbed");
    warnings.push_back(disturbance_warning(changes.disturbance));
  }
  finish_node_report(report, std::move(node), result, criteria, warnings);
  return report;
}

}  // namespace assay::report
