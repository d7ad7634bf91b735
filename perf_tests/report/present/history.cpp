#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include <utility>
#include "judge/gpu_condition.hpp"
#include "present/changes.hpp"
#include "present/context_changes.hpp"
#include "present/findings.hpp"
#include "present/reports.hpp"
#include "present/wording.hpp"

namespace assay::report {
namespace {

/// Noise can put the same step this many runs apart in a row and in its scope.
constexpr std::size_t same_step_distance = 6;

/// Whether a change is about that of its scope: of the same sign, and not over twice as large.
bool follows(double change, double scope_change) {
  return change * scope_change > 0 && std::abs(change) <= 2 * std::abs(scope_change);
}

/// Whether a scope that `trend` is a part of `explains` what it did. It then needs no line.
template <class Explains>
bool moved_with_its_scope(const Trend& trend, const Timeline& timeline, const Explains& explains) {
  for (const Trend& scope : timeline.trends) {
    if (!scope.is_scope || &scope == &trend)
      return false;  // Scopes come first, the widest in front.
    if ((scope.scope == whole_run || scope.scope == trend.scope) && explains(scope)) return true;
  }
  return false;
}

std::string what_changed(const Node& before, const Node& after) {
  std::vector<std::string> changes;
  for (const Line& line : context_changes(before.context, after.context).lines)
    changes.push_back(fmt::format("{}: {} to {}", line.cells[0], line.cells[1], line.cells[2]));
  for (Finding finding : findings_of(after.context.gpu)) {
    finding.node = &after;
    if (findings_of(before.context.gpu).empty()) changes.push_back("the GPU: " + describe(finding));
  }
  return changes.empty() ? "nothing that the runs record" : joined(changes, "; ");
}

void add_steps(const Timeline& timeline, const Rules& rules, const std::string& node,
               Section& section) {
  std::map<std::size_t, std::vector<std::pair<const Trend*, double>>> by_run;
  for (const Trend& trend : timeline.trends) {
    for (const Step& step : trend.steps()) {
      const auto has_that_step = [&](const Trend& scope) {
        return std::ranges::any_of(scope.steps(), [&](const Step& wide) {
          return std::max(step.run, wide.run) - std::min(step.run, wide.run) <=
                     same_step_distance &&
                 follows(step.change, wide.change);
        });
      };
      if (!moved_with_its_scope(trend, timeline, has_that_step))
        by_run[step.run].emplace_back(&trend, step.change);
    }
  }
  for (const auto& [run, steps] : by_run) {
    std::string changed = what_changed(*timeline.benchmarks[run - 1], *timeline.benchmarks[run]);
    for (const auto& [trend, change] : steps)
      section.lines.push_back(
          {{node, name_of_run(*timeline.benchmarks[run]), name_of(*trend, rules),
            format_change(change), std::exchange(changed, "")}});
  }
}

void add_creeps(const Timeline& timeline, const Rules& rules, const std::string& node,
                Section& section) {
  for (const Trend& trend : timeline.trends) {
    const double creep = trend.creep();
    // A noisy row cannot tell its scope's step from its creep.
    const auto has_that_loss = [&](const Trend& scope) {
      return follows(creep, scope.creep()) || follows(creep, scope.loss());
    };
    if (creep == 0 || moved_with_its_scope(trend, timeline, has_that_loss)) continue;
    section.lines.push_back(
        {{node, name_of(trend, rules), format_change(creep), std::to_string(trend.runs.size()),
          timeline.benchmarks[trend.runs.front()]->context.date}});
  }
}

}  // namespace

std::string name_of(const Trend& trend, const Rules& rules) {
  if (!trend.is_scope) return rules.kind(trend.position).name;
  return subject_of(
      {{}, trend.scope == whole_run ? Subject::run : Subject::family, rules.scopes()[trend.scope]});
}

std::string name_of_run(const Node& run) {
  return fmt::format("{} ({})", run.context.date, run.source);
}

Report history_report(const Verdict& verdict, const Rules& rules,
                      const std::vector<Timeline>& timelines) {
  Report report = report_of(verdict, rules);
  Section nodes(
      "Nodes", Tone::plain,
      {{"Node"}, {"Runs", Align::right}, {"Runs of tests", Align::right}, {"Latest"}, {"Verdict"}});
  Section steps("Steps", Tone::warning,
                {{"Node"},
                 {"First run at the new level"},
                 {"What stepped"},
                 {"By", Align::right},
                 {"What changed then"}});
  Section creeps(
      "Slow creep", Tone::warning,
      {{"Node"}, {"What crept"}, {"By", Align::right}, {"Runs", Align::right}, {"Since"}});
  creeps.notes = {"Steps are not counted in these."};
  std::size_t runs = 0;
  for (std::size_t i = 0; i < timelines.size(); ++i) {
    const Timeline& timeline = timelines[i];
    const std::string label = timeline.latest().label();
    runs += std::max(timeline.benchmarks.size(), timeline.tests.size());
    nodes.lines.push_back(
        {{label, std::to_string(timeline.benchmarks.size()), std::to_string(timeline.tests.size()),
          timeline.latest().context.date, format::word_for(verdict.status_of(verdict.nodes[i]))}});
    add_steps(timeline, rules, timelines.size() > 1 ? label : "", steps);
    add_creeps(timeline, rules, timelines.size() > 1 ? label : "", creeps);
  }
  report.title = fmt::format("Assay: a history of {} of {}", count_of(runs, "run"),
                             count_of(timelines.size(), "node"));
  report.subtitle =
      (timelines.size() == 1 ? describe(timelines.front().latest().context) + "; " : "") +
      describe(rules.criteria().tolerances);
  if (timelines.size() == 1) add_changes(report, verdict.nodes.front(), "Earlier");
  if (timelines.size() > 1 || report.clauses.empty())
    report.clauses.push_back(
        count_of(std::ranges::count(nodes.lines, "PASS",
                                    [](const Line& line) { return line.cells.back(); }),
                 "node") +
        " ok");
  if (!steps.lines.empty()) report.clauses.push_back(count_of(steps.lines.size(), "step"));
  if (!creeps.lines.empty()) report.clauses.push_back(count_of(creeps.lines.size(), "slow creep"));
  const auto outlasts_a_good_run = [](const Finding* finding) {
    using enum Reason;
    const Reason reason = finding->reason;
    return reason == recurring_loss || reason == recurring_sickness || reason == recurring_stop ||
           reason == missing_row;
  };
  if (std::ranges::any_of(verdict.all_findings(), outlasts_a_good_run))
    report.actions.emplace_back("Once it is mended or accepted, start a new folder.");
  report.add(std::move(steps));
  report.add(std::move(creeps));
  report.add(std::move(nodes));
  return report;
}

}  // namespace assay::report
