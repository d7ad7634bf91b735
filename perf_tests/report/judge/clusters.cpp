#include "judge/clusters.hpp"

#include <cmath>
#include <map>
#include <span>

#include "model/text.hpp"
#include "statistics/change_points.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

struct Score {
  const Node* node;
  double level, variance, allowance;
};

/// The slowest first.
std::vector<Score> scores_in(const std::vector<Standing>& standings, std::size_t scope) {
  std::vector<Score> scores;
  for (const auto& [node, scopes, gains] : standings) {
    const Change& change = scopes[scope];
    if (change.is_compared())
      scores.push_back({node, change.log_ratio, change.noise.value, change.allowance});
  }
  std::ranges::sort(scores, {}, &Score::level);
  return scores;
}

/// The cluster that is faster than the one around the level `low`, if there is one.
std::optional<Split> split_above(const std::vector<Score>& scores, std::size_t scope, double low) {
  const double allowed = median_of(scores, &Score::allowance);
  const auto clearly_fast = std::ranges::upper_bound(scores, low + allowed, {}, &Score::level);
  if (clearly_fast == scores.end()) return std::nullopt;
  const double high = clearly_fast[(scores.end() - clearly_fast) / 2].level;
  const auto cut = std::ranges::upper_bound(scores, (low + high) / 2, {}, &Score::level);

  std::vector<double> slow(cut - scores.begin());
  std::transform(scores.begin(), cut, slow.begin(), [](const Score& score) { return score.level; });
  Split split{
      true, scope, {}, median_of(std::span(cut, scores.end()), &Score::level) - median(slow)};
  // The noise of a node's score takes in how much nodes differ, which a large cluster inflates.
  const double deviation =
      std::max(robust_deviation(slow), scores.end() - cut == 1 ? std::sqrt(cut->variance) : 0);
  if (split.gap <= allowed || split.gap <= least_separation * deviation) return std::nullopt;
  for (const Score& score : std::span(cut, scores.end())) split.fast.push_back(score.node);
  return split;
}

}  // namespace

std::optional<Split> find_split(const std::vector<Standing>& standings) {
  for (std::size_t scope = 0; scope < standings.front().scopes.size(); ++scope) {
    const std::vector<Score> scores = scores_in(standings, scope);
    if (scores.size() < least_peers) continue;
    // Even a slow minority widens the scatter that healthy nodes are allowed.
    for (const std::size_t low : {(scores.size() - 1) / 2, scores.size() / 5}) {
      if (auto split = split_above(scores, scope, scores[low].level)) return split;
    }
  }
  std::map<std::size_t, Split> by_row;
  std::optional<std::size_t> widest;
  for (const Standing& standing : standings) {
    for (const auto& [row, gain] : standing.gains) {
      Split& split = by_row.try_emplace(row, Split{false, row, {}, gain}).first->second;
      split.fast.push_back(standing.node);
      if (!widest || split.fast.size() > by_row.at(*widest).fast.size()) widest = row;
    }
  }
  return widest ? std::optional(by_row.at(*widest)) : std::nullopt;
}

std::vector<Finding> find_lagging_hosts(const std::vector<Standing>& standings) {
  const std::size_t scopes = standings.front().scopes.size();
  std::vector<Finding> findings;
  for (std::size_t scope = 0; scope < scopes && findings.empty(); ++scope) {
    const std::vector<Score> scores = scores_in(standings, scope);
    std::map<std::string, std::vector<Score>> by_host;
    for (const Score& score : scores)
      by_host[with_padded_numbers(score.node->host())].push_back(score);
    if (by_host.size() <= 2 * least_hosts_together) continue;
    std::vector<std::string_view> hosts;
    std::vector<double> series;
    for (const auto& [key, ranks] : by_host) {
      hosts.push_back(ranks.front().node->host());
      series.push_back(median_of(ranks, &Score::level));
    }
    const double usual = median(series);
    const double chance = errors_of_a_fleet.of_failing / static_cast<double>(scopes);
    for (const auto& [begin, end, level] :
         fit_course(series, scatter_of(series), chance, Slope::none).stretches) {
      if (end - begin < least_hosts_together || usual - level <= scores.front().allowance / 2)
        continue;
      findings.push_back({Reason::lagging_hosts, Subject::host, hosts[begin],
                          std::exp(level - usual), static_cast<double>(end - begin),
                          hosts[end - 1]});
    }
  }
  return findings;
}

}  // namespace assay::report
