#include "judge/history/history_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/history/events.hpp"
#include "judge/one_node.hpp"
#include "judge/run_facts.hpp"
#include "model/named_row.hpp"

namespace assay::report {
namespace {

/// The latest run must have each row that half of the recent ones have.
bool is_missing(const Trend& row, std::size_t runs) {
  const std::size_t recent = std::min(runs - 1, recent_runs);
  const auto having = row.runs.end() - std::ranges::lower_bound(row.runs, runs - 1 - recent);
  return recent > 0 && 2 * static_cast<std::size_t>(having) >= recent;
}

/// As in "-4.0% at 2026-03-01T02:00:00+00:00; creep -4.1%".
std::string describe_course(const Trend& trend, const History& history) {
  constexpr std::size_t most_steps = 3;
  std::vector<Step> steps = trend.steps();
  std::vector<std::string> parts;
  if (steps.size() > most_steps) {
    parts.push_back(count_of(steps.size() - most_steps, "earlier step"));
    steps.erase(steps.begin(), steps.end() - most_steps);
  }
  for (const Step& step : steps) {
    parts.push_back(fmt::format("{} at {}", format_change(step.change),
                                setting(history.runs[step.run].context, key::date)));
  }
  if (trend.creep() != 0) parts.push_back("creep " + format_change(trend.creep()));
  return joined(parts, "; ");
}

Section levels_section(std::string title, Tone tone) {
  return {std::move(title),
          tone,
          {{"What"},
           {"Highest level", Align::right},
           {"Latest level", Align::right},
           {"Change", Align::right},
           {"How"}}};
}

/// The latest run's rows, and those that it lacks.
struct LatestRows {
  const History& history;
  bool strict;
  NodeRecord node{history.latest.context, history.latest.source};
  std::vector<Check> checks = {};
  Section wrong{"WRONG RESULTS in the latest run", Tone::bad, {{"Row"}, {"Error"}}};
  Section missing{"Missing from the latest run", Tone::bad, {{"Row"}}};
  Section unstable{"Unstable in the latest run", Tone::bad, {{"Row"}, {"Why"}}};
  Section noisy{"Too noisy to tell in the latest run", Tone::warning, {{"Row"}}};
  Section slower = levels_section("Rows below an earlier level", Tone::bad);
  Section shown = levels_section("Shown only", Tone::plain);
  Section all = levels_section("Every row", Tone::plain);

  /// `row` is null if the latest run lacks it.
  void add(const Trend& trend, const Row* row) {
    RowRecord record =
        row != nullptr ? record_of(*row) : RowRecord{trend.name, RowVerdict::skipped};
    std::string message = row != nullptr ? row->message : "";
    if (record.verdict == RowVerdict::wrong) {
      wrong.lines.push_back({{trend.name, message}, Tone::bad});
    } else if (trend.latest_speed == Speed::unstable) {
      record.verdict = RowVerdict::unstable;
      message = describe_range(row->rate, row->unit);
      unstable.lines.push_back({{trend.name, message}, Tone::bad});
    } else if (record.verdict != RowVerdict::skipped) {
      message = add_measured(trend, record);
    } else if (is_missing(trend, history.runs.size())) {
      record.verdict = RowVerdict::missing;
      missing.lines.push_back({{trend.name}, Tone::bad});
    } else if (row == nullptr) {
      return;  // It was retired long ago.
    }
    Outcome outcome = record.verdict == RowVerdict::unchanged ? Outcome::passed : Outcome::skipped;
    if (fails_node(record.verdict, strict)) outcome = Outcome::failed;
    checks.push_back({std::string(family_of(trend.name)), trend.name, outcome,
                      fmt::format("{}: {}", name_of(record.verdict), message)});
    node.rows.push_back(std::move(record));
  }

  std::string add_measured(const Trend& trend, RowRecord& record) {
    const Line line{{trend.name, format_rate(std::exp(trend.highest()), record.unit),
                     format_rate(std::exp(trend.latest()), record.unit),
                     format_change(trend.loss()), describe_course(trend, history)}};
    all.lines.push_back(line);
    if (trend.runs.size() < 2) return "measured only once";
    if (std::ranges::max(trend.values) <= log_rate(0)) return "its rate has always been 0";
    record.reference = std::exp(trend.highest());
    record.verdict = trend.is_judged ? RowVerdict::unchanged : RowVerdict::shown_only;
    if (!trend.is_judged) shown.lines.push_back(line);
    if (trend.latest_speed == Speed::too_noisy) record.verdict = RowVerdict::too_noisy;
    if (trend.is_slower()) {
      record.verdict = RowVerdict::slower;
      slower.lines.push_back(line);
    }
    if (record.verdict == RowVerdict::too_noisy) noisy.lines.push_back({{trend.name}});
    return fmt::format("{} against {} ({})", line.cells[2], line.cells[1], line.cells[3]);
  }
};

/// Returns whether any scope is slower.
bool report_slow_scopes(Report& report, const History& history, const Trends& trends) {
  Section section = levels_section("Below an earlier level together", Tone::bad);
  for (const Trend& scope : trends.scopes) {
    if (!scope.is_slower()) continue;
    const std::string text =
        fmt::format("{} is {} below an earlier level", scope.name, format_spread(-scope.loss()));
    if (section.lines.empty()) report.conclude(exit_slower, text);
    report.checks.push_back({"assay", scope.name, Outcome::failed, text});
    section.lines.push_back(
        {{scope.name, "", "", format_change(scope.loss()), describe_course(scope, history)},
         Tone::bad});
  }
  const bool any = !section.lines.empty();
  report.add(std::move(section));
  return any;
}

std::vector<std::string> history_warnings(const History& history) {
  std::set<std::string> machines;
  std::set<std::string> faulty_runs;
  for (const Node& run : history.runs) {
    machines.insert(run.label());
    if (!run.errors.empty() && &run != &history.runs.back()) faulty_runs.insert(run.source);
  }
  std::vector<std::string> warnings;
  if (machines.size() > 1) {
    warnings.push_back("The runs are taken for one machine's, but come from " +
                       name_some(machines) + ".");
  }
  if (!faulty_runs.empty()) {
    warnings.push_back(
        "Earlier runs had wrong rows, which are left out: " + name_some(faulty_runs) + ".");
  }
  return warnings;
}

}  // namespace

Report history_report(const History& history, const Trends& trends, const Criteria& criteria) {
  Report report;
  report.title =
      fmt::format("Assay: a history of {}, since {}", count_of(history.runs.size(), "run"),
                  setting(history.runs.front().context, key::date));
  report.subtitle = describe_run(history.latest.context) + "; " + criteria.tolerances.describe();

  std::vector<const Row*> latest(trends.rows.size());
  for (const Row& row : history.latest.rows) latest[*history.rows.position_of(row.name)] = &row;
  LatestRows rows{history, criteria.strict};
  for (std::size_t row = 0; row < latest.size(); ++row) rows.add(trends.rows[row], latest[row]);
  report.checks = std::move(rows.checks);

  const auto add = [&](Section section, int status, std::string_view noun,
                       std::string_view clause) {
    if (!section.lines.empty())
      report.conclude(status, count_of(section.lines.size(), noun) + std::string(clause));
    report.add(std::move(section));
  };
  add(std::move(rows.wrong), exit_wrong, "row", " WRONG");
  report_unreadable(report, history.unreadable);
  check_complete(report, history.latest.source, history.latest.context, "latest run");
  if (report_slow_scopes(report, history, trends)) rows.node.status = exit_slower;
  rows.slower.is_long_list = rows.shown.is_long_list = true;
  add(std::move(rows.unstable), exit_slower, "row", " unstable");
  add(std::move(rows.slower), exit_slower, "row", " slower");
  add(std::move(rows.missing), exit_slower, "row", " missing");
  rows.noisy.notes = {std::string(noise_remedy)};
  add(std::move(rows.noisy), criteria.strict ? exit_slower : exit_ok, "row", " too noisy to tell");
  const auto level = std::ranges::count(rows.node.rows, RowVerdict::unchanged, &RowRecord::verdict);
  report.conclude(exit_ok,
                  count_of(static_cast<std::size_t>(level), "row") + " within the tolerance");
  add(steps_section(history, trends), exit_ok, "step", "");
  add(creep_section(history, trends), exit_ok, "slow creep", "");
  rows.shown.notes = {std::string(shown_only_note)};
  report.add(std::move(rows.shown));
  report.appendices.push_back(std::move(rows.all));

  rows.node.is_judged = std::ranges::any_of(rows.node.rows, [](const RowRecord& row) {
    return row.reference && row.verdict != RowVerdict::shown_only;
  });
  finish_node_report(report, std::move(rows.node), history.latest, criteria,
                     history_warnings(history));
  return report;
}

}  // namespace assay::report
