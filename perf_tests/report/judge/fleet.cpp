#include "judge/fleet.hpp"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <map>

#include "judge/clusters.hpp"
#include "judge/one_node.hpp"
#include "judge/roll_call.hpp"

namespace assay::report {
namespace {

ErrorRates shared_among(std::size_t nodes) {
  const auto count = static_cast<double>(nodes);
  return {errors_of_a_fleet.of_failing / count, errors_of_a_fleet.of_doubting / count};
}

Levels usual_of(const std::vector<const Node*>& nodes, const Rules& rules) {
  std::deque<Levels> levels;
  std::vector<const Levels*> sample;
  for (std::size_t i = 0; i < nodes.size(); i += 1 + nodes.size() / most_peers)
    sample.push_back(&levels.emplace_back(levels_of(*nodes[i], rules)));
  return pooled(sample);
}

/// Returns how many nodes have each row.
std::vector<std::size_t> require_usual_rows(const std::vector<NodeJudge*>& group,
                                            const Rules& rules, double share_of_rows) {
  std::vector<std::size_t> nodes_with_row(rules.size());
  for (const NodeJudge* judge : group) {
    for (const Sample& sample : judge->node().samples) ++nodes_with_row[sample.row];
    for (const Node::Note& error : judge->node().errors) ++nodes_with_row[error.row];
  }
  const NodeJudge* const fullest = std::ranges::max(
      group, {}, [](const NodeJudge* judge) { return judge->node().samples.size(); });
  for (NodeJudge* judge : group) {
    std::vector<bool> was_skipped(rules.size());
    for (const Node::Note& note : judge->node().skipped) was_skipped[note.row] = true;
    const auto is_expected = [&](std::size_t row) {
      return was_skipped[row] ? nodes_with_row[row] > 0 : 2 * nodes_with_row[row] >= group.size();
    };
    judge->require_rows(is_expected, fullest->node(), share_of_rows);
  }
  return nodes_with_row;
}

/// How each node of a group compares with what is usual among some of them.
struct AgainstPeers {
  Levels usual;
  std::vector<Comparison> comparisons = {};

  /// Keeps only what was shown.
  void drop_doubts() {
    for (Comparison& comparison : comparisons) {
      for (std::vector<Change>* changes : {&comparison.rows, &comparison.scopes}) {
        for (Change& change : *changes) {
          if (change.verdict == RowVerdict::too_noisy) change = {};
        }
      }
    }
  }

  void hand_to(const std::vector<NodeJudge*>& group) const {
    for (std::size_t i = 0; i < group.size(); ++i)
      group[i]->take(comparisons[i], usual, Against::peers);
  }
};

std::vector<Finding> judge_group(std::vector<NodeJudge*> group,
                                 const std::vector<std::size_t>& nodes_with_row, const Rules& rules,
                                 ErrorRates rates) {
  // A quick run has no rates to give, and it is short of those that a full one beside it has.
  const auto is_quick = [](const NodeJudge* judge) { return judge->node().context.is_quick; };
  if (std::ranges::all_of(group, is_quick)) return {};
  std::vector<const Node*> nodes;
  for (NodeJudge* judge : group)
    is_quick(judge) ? judge->add({Reason::not_judged, Subject::run})
                    : nodes.push_back(&judge->node());
  std::erase_if(group, is_quick);
  if (nodes.size() < least_peers) return {};

  const auto hold_all_against = [&](const std::vector<const Node*>& peers) {
    AgainstPeers held{usual_of(peers, rules)};
    for (std::size_t row = 0; row < rules.size(); ++row) {
      if (nodes_with_row[row] < least_peers) held.usual.rows[row].reset();
    }
    for (const Node* node : nodes)
      held.comparisons.push_back(
          hold_against(held.usual, levels_of(*node, rules), rules, Against::peers, rates));
    return held;
  };
  AgainstPeers against_all = hold_all_against(nodes);
  std::vector<Standing> standings;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Comparison& comparison = against_all.comparisons[i];
    standings.push_back({nodes[i], comparison.scopes});
    for (std::size_t row = 0; row < rules.size(); ++row) {
      if (comparison.rows[row].verdict == RowVerdict::faster && rules[row].is_wanted)
        standings.back().gains.emplace_back(row, comparison.rows[row].log_ratio);
    }
  }
  std::vector<Finding> findings = find_lagging_hosts(standings);
  const std::optional<Split> split = find_split(standings);
  const bool is_an_oddity = split && static_cast<double>(split->fast.size()) <
                                         least_fast_share * static_cast<double>(nodes.size());
  const bool has_a_fast_part = split && split->fast.size() >= 2 && !is_an_oddity;
  // The gap between the two parts would pass for noise.
  if (has_a_fast_part) against_all.drop_doubts();
  against_all.hand_to(group);
  if (has_a_fast_part) hold_all_against(split->fast).hand_to(group);
  if (!split || has_a_fast_part) return findings;
  const Subject subject = !split->is_of_a_scope          ? Subject::row
                          : split->position == whole_run ? Subject::run
                                                         : Subject::family;
  const std::string_view name =
      split->is_of_a_scope ? rules.scopes()[split->position] : rules.kind(split->position).name;
  for (NodeJudge* judge : group) {
    if (std::ranges::count(split->fast, &judge->node()) > 0) {
      judge->add({Reason::faster_than_peers, subject, name, std::exp(split->gap), 1});
    } else if (!is_an_oddity) {
      judge->add({Reason::behind_a_peer, subject, name, std::exp(-split->gap), 1,
                  split->fast.front()->source});
    }
  }
  return findings;
}

}  // namespace

std::vector<Finding> hold_against_peers(std::span<NodeJudge> judges, const Rules& rules,
                                        double share_of_rows) {
  std::map<std::string, std::vector<NodeJudge*>> groups;
  for (NodeJudge& judge : judges) {
    if (judge.node().has_benchmarks) groups[judge.node().hardware()].push_back(&judge);
  }
  std::vector<Finding> findings;
  for (const auto& [hardware, group] : groups) {
    const std::vector<std::size_t> nodes_with_row = require_usual_rows(group, rules, share_of_rows);
    std::ranges::copy(judge_group(group, nodes_with_row, rules, shared_among(judges.size())),
                      std::back_inserter(findings));
  }
  return findings;
}

Verdict judge_fleet(const std::vector<Node>& nodes, const Node* baseline, const Roster& roster,
                    const Rules& rules) {
  std::vector<NodeJudge> judges;
  judges.reserve(nodes.size());
  Blame blame;
  for (const Node& node : nodes) {
    const bool has_a_past = baseline != nullptr && is_an_upgrade(*baseline, node);
    blame.add_node(has_a_past ? std::vector{baseline, &node} : std::vector{&node}, rules);
  }
  for (const Node& node : nodes) judges.emplace_back(node, rules).blame_the_build(blame);
  Verdict verdict{{}, hold_against_peers(judges, rules, 1), rules.criteria().strict};

  if (baseline != nullptr && !nodes.empty()) {
    // A fault of the baseline would otherwise have every node drained.
    require_usable_baseline(*baseline, nodes.front(), rules);
    const std::vector<Finding> wrong = wrong_results_of(*baseline, rules);
    if (!wrong.empty() || !baseline->context.incomplete.empty()) {
      throw InputError(fmt::format(
          "{}: {}, so record a new baseline", baseline->source,
          wrong.empty() ? "incomplete" : fmt::format("{} is wrong", wrong.front().name)));
    }
    const Levels reference = levels_of(*baseline, rules);
    for (NodeJudge& judge : judges) {
      const Node& node = judge.node();
      // The baseline may well be one node's result. That node is then held against its peers alone.
      if (node.has_benchmarks && (node.fingerprint != baseline->fingerprint || nodes.size() == 1))
        judge.hold_against_baseline(reference, levels_of(node, rules), shared_among(nodes.size()));
    }
  }
  const bool needs_rates = baseline != nullptr || !rules.criteria().floors.empty();
  call_the_roll(judges, roster, needs_rates, verdict.findings);
  for (NodeJudge& judge : judges) {
    const bool is_the_baseline =
        baseline != nullptr && judge.node().fingerprint == baseline->fingerprint;
    verdict.nodes.push_back(std::move(judge).finish(!is_the_baseline));
  }
  return verdict;
}

}  // namespace assay::report
