#include "judge/history/events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "judge/context_changes.hpp"
#include "judge/gpu_condition.hpp"

namespace assay::report {
namespace {

/// Noise can put the same step this many runs apart in a row and in its scope.
constexpr std::size_t same_step_distance = 6;

/// Whether a change is about that of its scope: of the same sign, and not over twice as large.
bool follows(double change, double scope_change) {
  return change * scope_change > 0 && std::abs(change) <= 2 * std::abs(scope_change);
}

/// Calls `visit(trend, wider)` for the scopes and then the judged rows, where `wider` lists the
/// scopes that the trend is a part of.
template <class Visit>
void with_wider_scopes(const Trends& trends, Visit visit) {
  std::map<std::size_t, const Trend*> scopes;
  const auto visit_one = [&](const Trend& trend) {
    std::vector<const Trend*> wider;
    for (const std::size_t scope : {whole_run, trend.scope}) {
      if (const auto found = scopes.find(scope); found != scopes.end())
        wider.push_back(found->second);
    }
    visit(trend, wider);
  };
  for (const Trend& scope : trends.scopes) {
    visit_one(scope);
    scopes[scope.scope] = &scope;
  }
  for (const Trend& row : trends.rows) {
    if (row.is_judged && !row.runs.empty()) visit_one(row);
  }
}

bool is_part_of_a_step(const Step& step, const Trend* scope) {
  return std::ranges::any_of(scope->steps(), [&](const Step& wide) {
    return std::max(step.run, wide.run) - std::min(step.run, wide.run) <= same_step_distance &&
           follows(step.change, wide.change);
  });
}

std::string what_changed(const Context& before, const Context& after) {
  std::vector<std::string> changes;
  for (const Line& line : context_changes(before, after).lines) {
    changes.push_back(fmt::format("{}: {} to {}", line.cells[0], line.cells[1], line.cells[2]));
  }
  if (gpu_ailments(before).empty()) {
    for (const Ailment& ailment : gpu_ailments(after)) changes.push_back(ailment.text);
  }
  return changes.empty() ? "nothing that the runs record" : joined(changes, "; ");
}

}  // namespace

std::string name_of_run(const Node& run) {
  return fmt::format("{} ({})", setting(run.context, key::date), run.source);
}

Section steps_section(const History& history, const Trends& trends) {
  std::map<std::size_t, std::vector<std::pair<const Trend*, double>>> by_run;
  with_wider_scopes(trends, [&](const Trend& trend, const std::vector<const Trend*>& wider) {
    for (const Step& step : trend.steps()) {
      const auto explains = [&](const Trend* scope) { return is_part_of_a_step(step, scope); };
      if (std::ranges::none_of(wider, explains)) by_run[step.run].emplace_back(&trend, step.change);
    }
  });
  Section section("Steps", Tone::warning,
                  {{"First run at the new level"},
                   {"What stepped"},
                   {"By", Align::right},
                   {"What changed then"}});
  for (const auto& [run, steps] : by_run) {
    std::string changed = what_changed(history.runs[run - 1].context, history.runs[run].context);
    for (const auto& [trend, change] : steps) {
      section.lines.push_back({{name_of_run(history.runs[run]), trend->name, format_change(change),
                                std::exchange(changed, "")}});
    }
  }
  return section;
}

Section creep_section(const History& history, const Trends& trends) {
  Section section("Slow creep", Tone::warning,
                  {{"What crept"}, {"By", Align::right}, {"Runs", Align::right}, {"Since"}});
  section.notes = {"Steps are not counted in these."};
  with_wider_scopes(trends, [&](const Trend& trend, const std::vector<const Trend*>& wider) {
    const double creep = trend.creep();
    const auto explains = [&](const Trend* scope) {
      // A noisy row cannot tell its scope's step from its creep.
      return follows(creep, scope->creep()) || follows(creep, scope->loss());
    };
    if (creep == 0 || std::ranges::any_of(wider, explains)) return;
    section.lines.push_back({{trend.name, format_change(creep), std::to_string(trend.runs.size()),
                              setting(history.runs[trend.runs.front()].context, key::date)}});
  });
  return section;
}

}  // namespace assay::report
