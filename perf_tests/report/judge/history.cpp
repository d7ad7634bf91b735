#include "judge/history.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "judge/fleet.hpp"
#include "judge/gpu_condition.hpp"
#include "judge/relapses.hpp"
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

/// Whether half of the `recent` runs have the row, or it once was in every run: from the start, or
/// for half a level. A few larger runs between the others set no standard.
bool has_been_usual(std::size_t row, const std::vector<Levels>& levels,
                    const std::vector<std::size_t>& recent) {
  const auto has_it = [&](std::size_t run) { return levels[run].rows[row].has_value(); };
  std::size_t streak = 0;
  for (std::size_t run = 0; run < levels.size() && 2 * streak < runs_in_a_level; ++run)
    streak = has_it(run) ? streak + 1 : 0;
  return 2 * streak >= runs_in_a_level || (has_it(0) && has_it(1)) ||
         2 * std::ranges::count_if(recent, has_it) >= std::ssize(recent);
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
  for (const Finding& finding : find_recurring_losses(levels, usual, rules, rates))
    judge.add(finding);
  judge.require_rows([&](std::size_t row) { return has_been_usual(row, levels, recent); },
                     *std::ranges::max(timeline.benchmarks, {},
                                       [](const Node* run) { return run->samples.size(); }),
                     least_share_of_a_larger_run);

  timeline.trends = find_trends(levels, rules, latest.between_runs);
  const auto runs_of = [](const Trend& trend) {
    return std::pair(trend.highest_and_latest(), trend.around_the_loss());
  };
  std::map<decltype(runs_of(Trend())), std::vector<const Trend*>> by_runs;
  for (const Trend& trend : timeline.trends) {
    if (-trend.loss() > trend.tolerance) by_runs[runs_of(trend)].push_back(&trend);
  }
  for (const auto& [key, trends] : by_runs) {
    const auto& [runs, around] = key;
    Levels highest = pooled_runs(levels, runs.first);
    Levels now = pooled_runs(levels, runs.second);
    highest.build = timeline.benchmarks[around.first];
    now.build = timeline.benchmarks[around.second];
    const Comparison comparison = hold_against(highest, now, rules, Against::earlier_runs, rates);
    for (const Trend* trend : trends) {
      trend->is_scope
          ? judge.take_scope(trend->scope, comparison.scopes[trend->scope], Against::earlier_runs)
          : judge.take_row(trend->position, comparison.rows[trend->position], highest,
                           Against::earlier_runs);
    }
  }
}

void add_intervals(const std::vector<const Node*>& runs, std::vector<double>& intervals) {
  for (std::size_t i = 1; i < runs.size(); ++i)
    intervals.push_back(static_cast<double>(time_of(runs[i]) - time_of(runs[i - 1])));
}

/// Runs too few to show a pace of their own are held to that of their kind on all nodes.
bool has_fallen_silent(const std::vector<const Node*>& runs,
                       const std::vector<double>& intervals_of_all, long long now) {
  std::vector<double> own;
  add_intervals(runs, own);
  const std::vector<double>& intervals = own.size() < 2 ? intervals_of_all : own;
  if (runs.empty() || intervals.empty()) return false;
  const double usual = std::max<double>(median(intervals), seconds_side_by_side);
  return static_cast<double>(now - time_of(runs.back())) > intervals_of_silence * usual;
}

/// What no later run has made good: a wrong result, damage to the memory of the GPU still in use,
/// and any sickness of that GPU in the `newest` run.
void add_lasting_faults(const Node& run, const Node& newest, const Rules& rules, NodeJudge& judge) {
  if (&run == &judge.node()) return;
  for (const Finding& finding : wrong_results_of(run, rules)) judge.add(finding);
  if (run.context.gpu.uuid != judge.node().context.gpu.uuid) return;
  for (Finding finding : findings_of(run.context.gpu)) {
    finding.node = &run;
    if (finding.reason <= (&run == &newest ? Reason::narrow_link : Reason::remap_failed))
      judge.add(finding);
  }
}

/// All of a node's runs of the benchmarks, the quick ones too, with the oldest first.
std::vector<const Node*> with_quick_runs(const Timeline& timeline) {
  std::vector<const Node*> runs;
  std::ranges::merge(timeline.benchmarks, timeline.quick, std::back_inserter(runs), {}, time_of,
                     time_of);
  return runs;
}

/// A node is a place: a host, and a GPU's slot or a rank on it. So a GPU that is replaced is held
/// against the one before it. One that moves takes its past along.
std::map<std::string, Timeline> by_node(const std::vector<const Node*>& by_time) {
  const std::set<std::string> shared_hosts = hosts_with_several_ranks(by_time);
  std::map<std::string_view, std::string> last_places;
  for (const Node* node : by_time) last_places[node->context.gpu.uuid] = node->place();
  const auto key_of = [&](const Node* node) {
    const Context& context = node->context;
    // Slices of one GPU share a place.
    if (context.gpu.uuid.starts_with("MIG-")) return node->hardware() + context.gpu.uuid;
    if (!context.gpu.uuid.empty()) return node->hardware() + last_places.at(context.gpu.uuid);
    const bool has_a_place = context.from_gpu() || shared_hosts.contains(context.host);
    return node->hardware() + (has_a_place ? node->place() : context.host);
  };
  // Tests don't name their GPU, so they go with the benchmarks that their rank ran there.
  using Seat = std::tuple<std::string, std::string, std::optional<std::uint32_t>>;
  std::map<Seat, std::map<long long, const Node*>> seats;
  const auto seat_of = [&](const Node* node) -> auto& {
    return seats[{node->hardware(), node->place(), node->context.rank}];
  };
  for (const Node* node : by_time) {
    if (node->has_benchmarks) seat_of(node)[time_of(node)] = node;
  }
  std::map<std::string, Timeline> timelines;
  std::set<std::size_t> seen;
  for (const Node* node : by_time) {
    if (node->has_benchmarks) {
      if (seen.insert(node->fingerprint).second) timelines[key_of(node)].benchmarks.push_back(node);
      continue;
    }
    const auto& runs = seat_of(node);
    const auto next = runs.lower_bound(time_of(node) - seconds_side_by_side);
    const Node* const beside = runs.empty()         ? node
                               : next == runs.end() ? runs.rbegin()->second
                                                    : next->second;
    timelines[key_of(beside)].tests.push_back(node);
  }
  return timelines;
}

}  // namespace

std::vector<Timeline> timelines_of(const std::vector<Node>& results) {
  std::vector<const Node*> by_time(results.size());
  std::ranges::transform(results, by_time.begin(), [](const Node& node) { return &node; });
  std::ranges::sort(by_time, {}, [](const Node* node) { return std::pair(time_of(node), node); });
  std::vector<Timeline> timelines;
  for (auto& entry : by_node(by_time)) {
    Timeline& timeline = timelines.emplace_back(std::move(entry.second));
    // Only its values count, so a quick run is no part of a series of rates.
    const auto is_quick = [](const Node* run) { return run->context.is_quick; };
    if (std::ranges::all_of(timeline.benchmarks, is_quick)) continue;
    std::ranges::copy_if(timeline.benchmarks, std::back_inserter(timeline.quick), is_quick);
    std::erase_if(timeline.benchmarks, is_quick);
  }

  // A CI's runner may have a new name every time. Its runs are then one node's, unless they say
  // that they are of different GPUs.
  Timeline runner;
  for (const Node* node : by_time)
    (node->has_benchmarks ? runner.benchmarks : runner.tests).push_back(node);
  const auto is_another_node = [](const Node* earlier, const Node* later) {
    return ran_side_by_side(earlier, later) || earlier->hardware() != later->hardware() ||
           earlier->context.gpu.uuid != later->context.gpu.uuid;
  };
  const bool is_one_runner =
      runner.benchmarks.size() == timelines.size() &&
      std::ranges::adjacent_find(runner.benchmarks, is_another_node) == runner.benchmarks.end();
  return is_one_runner ? std::vector{runner} : timelines;
}

Verdict judge_history(std::vector<Timeline>& timelines, const Rules& rules) {
  long long now = 0;
  std::array<std::vector<double>, 2> intervals;  // Of the benchmarks, and of the tests.
  for (const Timeline& timeline : timelines) {
    if (!timeline.quick.empty()) now = std::max(now, time_of(timeline.quick.back()));
    for (const auto* runs : {&timeline.benchmarks, &timeline.tests}) {
      now = runs->empty() ? now : std::max(now, time_of(runs->back()));
      add_intervals(*runs, intervals[runs == &timeline.tests ? 1 : 0]);
    }
  }
  const auto count = static_cast<double>(timelines.size());
  const ErrorRates rates{errors_of_a_comparison.of_failing / count,
                         errors_of_a_comparison.of_doubting / count};

  Blame blame;
  for (const Timeline& timeline : timelines) {
    std::vector<const Node*> runs = with_quick_runs(timeline);
    runs.insert(runs.end(), timeline.tests.begin(), timeline.tests.end());
    blame.add_node(runs, rules);
  }
  std::vector<NodeJudge> judges;
  judges.reserve(timelines.size());
  for (Timeline& timeline : timelines) {
    const Node& latest = timeline.latest();
    NodeJudge& judge = judges.emplace_back(latest, rules);
    if (latest.has_benchmarks && !timeline.tests.empty())
      judge.judge_tests(*timeline.tests.back()->tests);
    if (const std::size_t runs = timeline.tests.size(); runs > 1) {
      const auto ran = [](const Node* run) { return run->tests->tally.ran(); };
      const auto recent = std::span(timeline.tests).last(std::min(runs, runs_in_a_level));
      judge.require_tests(ran(recent.back()), static_cast<std::size_t>(median_of(recent, ran)));
    }
    for (const std::vector<const Node*>& runs : {with_quick_runs(timeline), timeline.tests}) {
      for (const Node* run : runs) add_lasting_faults(*run, *runs.back(), rules, judge);
      for (const Finding& finding : find_recurring_faults(runs)) judge.add(finding);
    }
    judge.blame_the_build(blame);
    for (const auto* runs : {&timeline.benchmarks, &timeline.tests}) {
      if (has_fallen_silent(*runs, intervals[runs == &timeline.tests ? 1 : 0], now))
        judge.add({Reason::absent_night, Subject::file, runs->back()->source, 0, 0,
                   runs->back()->context.date});
    }
    if (timeline.benchmarks.size() > 1) judge_speed(timeline, rules, rates, judge);
  }
  // A node that has always been slow shows only beside the others.
  Verdict verdict{
      {}, hold_against_peers(judges, rules, least_share_of_a_larger_run), rules.criteria().strict};
  for (NodeJudge& judge : judges) verdict.nodes.push_back(std::move(judge).finish(true));
  return verdict;
}

}  // namespace assay::report
