#include "judge/history.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <utility>
#include "judge/fleet.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

long long time_of(const Node* node) { return *node->context.time; }

bool ran_side_by_side(const Node* earlier, const Node* later) {
  return time_of(later) - time_of(earlier) < seconds_side_by_side;
}

/// A host's rank may change from night to night. It tells nodes apart only where several ran at
/// once.
std::set<std::string> hosts_with_several_ranks(const std::vector<const Node*>& by_time) {
  std::map<std::string, const Node*> last_of_host;
  std::set<std::string> hosts;
  for (const Node* node : by_time) {
    if (!node->has_benchmarks) continue;
    const Node* const last = std::exchange(last_of_host[node->context.host], node);
    if (last != nullptr && last->context.rank != node->context.rank && ran_side_by_side(last, node))
      hosts.insert(node->context.host);
  }
  return hosts;
}

Levels pooled_runs(const std::vector<Levels>& levels, const std::vector<std::size_t>& runs) {
  std::vector<const Levels*> chosen(runs.size());
  std::ranges::transform(runs, chosen.begin(), [&](std::size_t run) { return &levels[run]; });
  return pooled(chosen);
}

// The latest run is held against those just before it. A loss that is older shows in a trend, whose
// latest runs are then held against those of its highest level.
void judge_speed(Timeline& timeline, const Rules& rules, ErrorRates rates, NodeJudge& judge) {
  std::vector<Levels> levels;
  levels.reserve(timeline.benchmarks.size());
  for (const Node* run : timeline.benchmarks) levels.push_back(levels_of(*run, rules));
  std::vector<std::size_t> recent;
  for (std::size_t run = levels.size() - 1 - std::min(levels.size() - 1, runs_in_a_level);
       run + 1 < levels.size(); ++run)
    recent.push_back(run);
  const Levels usual = pooled_runs(levels, recent);
  const Comparison latest = hold_against(usual, levels.back(), rules, Against::earlier_runs, rates);
  judge.take(latest, usual, Against::earlier_runs);
  judge.require_rows([&](std::size_t row) {
    return 2 * std::ranges::count_if(
                   recent, [&](std::size_t run) { return levels[run].rows[row].has_value(); }) >=
           std::ssize(recent);
  });

  timeline.trends = find_trends(levels, rules, latest.between_runs);
  std::map<decltype(Trend().highest_and_latest()), std::vector<const Trend*>> by_runs;
  for (const Trend& trend : timeline.trends) {
    if (-trend.loss() > trend.tolerance) by_runs[trend.highest_and_latest()].push_back(&trend);
  }
  for (const auto& [runs, trends] : by_runs) {
    const Levels highest = pooled_runs(levels, runs.first);
    const Levels now = pooled_runs(levels, runs.second);
    const Comparison comparison = hold_against(highest, now, rules, Against::earlier_runs, rates);
    for (const Trend* trend : trends) {
      trend->is_scope
          ? judge.take_scope(trend->scope, comparison.scopes[trend->scope], Against::earlier_runs)
          : judge.take_row(trend->position, comparison.rows[trend->position], highest,
                           Against::earlier_runs);
    }
  }
}

bool has_fallen_silent(const std::vector<const Node*>& runs, long long now) {
  std::vector<double> intervals;
  for (std::size_t i = 1; i < runs.size(); ++i)
    intervals.push_back(static_cast<double>(time_of(runs[i]) - time_of(runs[i - 1])));
  if (intervals.size() < 2) return false;
  const double usual = std::max<double>(median(intervals), seconds_side_by_side);
  return static_cast<double>(now - time_of(runs.back())) > intervals_of_silence * usual;
}

}  // namespace

std::vector<Timeline> timelines_of(const std::vector<Node>& results) {
  std::vector<const Node*> by_time(results.size());
  std::ranges::transform(results, by_time.begin(), [](const Node& node) { return &node; });
  std::ranges::sort(by_time, {}, [](const Node* node) { return std::pair(time_of(node), node); });
  const std::set<std::string> shared_hosts = hosts_with_several_ranks(by_time);

  std::map<std::string, Timeline> by_node;
  for (const Node* node : by_time) {
    const Context& context = node->context;
    const bool has_a_place = context.from_gpu() || shared_hosts.contains(context.host);
    // Slices of one GPU share a place.
    Timeline& timeline = by_node[node->hardware() + (has_a_place ? node->place() : context.host) +
                                 (context.gpu.uuid.starts_with("MIG-") ? context.gpu.uuid : "")];
    (node->has_benchmarks ? timeline.benchmarks : timeline.tests).push_back(node);
  }
  std::vector<Timeline> timelines;
  timelines.reserve(by_node.size());
  for (auto& entry : by_node) timelines.push_back(std::move(entry.second));

  // A CI's runner may have a new name every time. Its runs are then one node's.
  Timeline runner;
  for (const Node* node : by_time)
    (node->has_benchmarks ? runner.benchmarks : runner.tests).push_back(node);
  const auto is_another_node = [](const Node* earlier, const Node* later) {
    return ran_side_by_side(earlier, later) || earlier->hardware() != later->hardware();
  };
  const bool is_one_runner =
      runner.benchmarks.size() == timelines.size() &&
      std::ranges::adjacent_find(runner.benchmarks, is_another_node) == runner.benchmarks.end();
  return is_one_runner ? std::vector{runner} : timelines;
}

Verdict judge_history(std::vector<Timeline>& timelines, const Rules& rules) {
  long long now = 0;
  for (const Timeline& timeline : timelines) {
    for (const auto* runs : {&timeline.benchmarks, &timeline.tests})
      now = runs->empty() ? now : std::max(now, time_of(runs->back()));
  }
  const auto count = static_cast<double>(timelines.size());
  const ErrorRates rates{errors_of_a_comparison.of_failing / count,
                         errors_of_a_comparison.of_doubting / count};

  std::vector<NodeJudge> judges;
  judges.reserve(timelines.size());
  for (Timeline& timeline : timelines) {
    const Node& latest = timeline.latest();
    NodeJudge& judge = judges.emplace_back(latest, rules);
    if (latest.has_benchmarks && !timeline.tests.empty())
      judge.judge_tests(*timeline.tests.back()->tests);
    for (const auto* runs : {&timeline.benchmarks, &timeline.tests}) {
      for (const Node* run : *runs) {
        for (const Finding& finding :
             run == &latest ? std::vector<Finding>() : wrong_results_of(*run, rules))
          judge.add(finding);
      }
      if (has_fallen_silent(*runs, now))
        judge.add({Reason::absent_night, Subject::file, runs->back()->source, 0, 0,
                   runs->back()->context.date});
    }
    // Only its values count, so a quick run is no part of a series of rates.
    std::erase_if(timeline.benchmarks,
                  [&](const Node* run) { return run->context.is_quick && run != &latest; });
    if (timeline.benchmarks.size() > 1) judge_speed(timeline, rules, rates, judge);
  }
  // A node that has always been slow shows only beside the others.
  Verdict verdict{{}, hold_against_peers(judges, rules), rules.criteria().strict};
  for (NodeJudge& judge : judges) verdict.nodes.push_back(std::move(judge).finish(true));
  return verdict;
}

}  // namespace assay::report
