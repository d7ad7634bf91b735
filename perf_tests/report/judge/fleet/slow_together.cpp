#include "judge/fleet/slow_together.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "judge/run_facts.hpp"
#include "judge/statistics/change_points.hpp"

namespace assay::report {
namespace {

/// Two clusters are this many of the slower one's standard deviations apart.
constexpr double least_separation = 5;

/// A faster cluster with under this share of the nodes, or with only one, is more likely the
/// oddity.
constexpr double least_fast_share = 0.02;

constexpr std::size_t least_hosts_together = 4;

/// How fast one node is in one scope.
struct Score {
  NodeVerdict* node;
  const Shift* shift;
};

/// Nothing for a family with too few rows to speak for it.
std::vector<Score> scores_in(GroupVerdict& group, std::size_t scope) {
  const std::size_t least_rows = scope == whole_run ? 1 : least_rows_in_scope;
  std::vector<Score> scores;
  for (NodeVerdict& node : group.nodes) {
    const std::vector<Shift>& shifts = node.comparison.shifts;
    if (!shifts.empty() && shifts[scope].rows >= least_rows)
      scores.push_back({&node, &shifts[scope]});
  }
  return scores;
}

std::vector<double> figures_of(const std::vector<Score>& scores, double Shift::* figure) {
  std::vector<double> values(scores.size());
  std::ranges::transform(scores, values.begin(), [&](const Score& s) { return s.shift->*figure; });
  return values;
}

std::string hosts_of(const std::vector<Score>& scores) {
  std::set<std::string> hosts;
  for (const Score& score : scores) hosts.insert(score.node->node->host());
  return name_some(hosts);
}

double level_of(const Score& score) { return score.shift->log_ratio; }

/// Returns whether there is a cluster that is faster than the one around the level `low`.
bool split_above(GroupVerdict& group, std::size_t scope, const std::vector<Score>& scores,
                 double low) {
  const double allowed = -std::log1p(-median(figures_of(scores, &Shift::allowance)));
  const auto clearly_fast =
      std::ranges::upper_bound(scores, low + allowed + rounding_slack, {}, level_of);
  if (clearly_fast == scores.end()) return false;

  const double high = level_of(clearly_fast[(scores.end() - clearly_fast) / 2]);
  const auto cut = std::ranges::upper_bound(scores, (low + high) / 2, {}, level_of);
  const std::vector<Score> slow(scores.begin(), cut);
  const std::vector<Score> fast(cut, scores.end());
  const std::vector<double> slow_levels = figures_of(slow, &Shift::log_ratio);
  const double gap = median(figures_of(fast, &Shift::log_ratio)) - median(slow_levels);
  const double deviation = std::max(robust_deviation(slow_levels),
                                    std::sqrt(median(figures_of(scores, &Shift::variance))));
  if (gap <= allowed || gap <= least_separation * deviation) return false;

  const std::string& rows = group.rules.scope_names()[scope];
  if (fast.size() < 2 ||
      static_cast<double>(fast.size()) < least_fast_share * static_cast<double>(scores.size())) {
    group.warnings.push_back(fmt::format(
        "{}: {} faster than the rest in {}. If that is the right speed, give it as --baseline.",
        hosts_of(fast), format_spread(std::expm1(gap)), rows));
    return true;
  }
  const std::string loss = format_spread(-std::expm1(-gap));
  group.splits.push_back(fmt::format(
      "{} is split in {}: {} ({}) are {} slower than the other {} ({}).", group.hardware, rows,
      count_of(slow.size(), "node"), hosts_of(slow), loss, fast.size(), hosts_of(fast)));
  for (const Score& score : slow) {
    score.node->complain(Trouble::slow,
                         fmt::format("{} is {} slower than on the fast nodes", rows, loss));
  }
  return true;
}

bool split_scope(GroupVerdict& group, std::size_t scope) {
  std::vector<Score> scores = scores_in(group, scope);
  if (scores.size() < 3) return false;
  std::ranges::sort(scores, {}, level_of);
  if (split_above(group, scope, scores, level_of(scores[(scores.size() - 1) / 2]))) return true;
  // In a large group, even a slow minority widens the scatter that healthy nodes are allowed.
  return scores.size() >= nodes_to_show_scatter &&
         split_above(group, scope, scores, level_of(scores[scores.size() / 5]));
}

/// Sorts "n9" before "n10".
std::string with_padded_numbers(const std::string& host) {
  constexpr std::size_t width = 12;
  std::string key;
  for (std::size_t i = 0; i < host.size();) {
    const std::size_t digits = std::min(host.find_first_not_of("0123456789", i), host.size()) - i;
    if (digits > 0 && digits < width) key.append(width - digits, '0');
    key.append(host, i, std::max<std::size_t>(digits, 1));
    i += std::max<std::size_t>(digits, 1);
  }
  return key;
}

/// Returns whether any hosts lag together.
bool lagging_in_scope(GroupVerdict& group, std::size_t scope) {
  const std::vector<Score> scores = scores_in(group, scope);
  std::map<std::pair<std::string, std::string>, std::vector<double>> by_host;
  for (const auto& [node, shift] : scores) {
    const std::string host = node->node->host();
    by_host[{with_padded_numbers(host), host}].push_back(shift->log_ratio);
  }
  if (by_host.size() <= 2 * least_hosts_together) return false;
  std::vector<const std::string*> hosts;
  std::vector<double> series;
  for (const auto& [name, ranks] : by_host) {
    hosts.push_back(&name.second);
    series.push_back(median(ranks));
  }

  const double chance =
      fleet_false_alarm_rate / static_cast<double>(group.rules.scope_names().size());
  const double usual = median(series);
  const double least_lag = median(figures_of(scores, &Shift::allowance)) / 2;
  const std::size_t named_before = group.lagging_hosts.size();
  for (const auto& stretch :
       fit_levels(series, scatter_of(series), chance, Slope::none).stretches) {
    const std::size_t count = stretch.end - stretch.begin;
    const double lag = -std::expm1(stretch.intercept - usual);
    if (count < least_hosts_together || lag <= least_lag) continue;
    group.lagging_hosts.push_back(fmt::format(
        "{} to {}: {} hosts lag the rest by {} in {}.", *hosts[stretch.begin],
        *hosts[stretch.end - 1], count, format_spread(lag), group.rules.scope_names()[scope]));
  }
  return group.lagging_hosts.size() > named_before;
}

void search_scopes(GroupVerdict& group, bool (*finds_any)(GroupVerdict&, std::size_t)) {
  if (finds_any(group, whole_run)) return;
  for (std::size_t family = 1; family < group.rules.scope_names().size(); ++family) {
    finds_any(group, family);
  }
}

}  // namespace

void find_split(GroupVerdict& group) { search_scopes(group, split_scope); }

void find_lagging_hosts(GroupVerdict& group) { search_scopes(group, lagging_in_scope); }

}  // namespace assay::report
