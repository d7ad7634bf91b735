#include "judge/fleet/roll_call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "judge/run_facts.hpp"

namespace assay::report {
namespace {

using Verdicts = std::vector<NodeVerdict*>;

/// Empty for a run on no GPU. Slices of one GPU share a bus id, but not a UUID.
std::string gpu_of(const Node& node) {
  if (node.context.contains(key::gpu_uuid)) return setting(node.context, key::gpu_uuid);
  if (!node.context.contains(key::device_id)) return "";
  return node.host() + ' ' + setting(node.context, key::device_id);
}

void find_duplicates(const Verdicts& nodes) {
  std::map<std::size_t, Verdicts> copies;
  std::map<std::string, Verdicts> gpus;
  for (NodeVerdict* node : nodes) {
    if (!node->node->has_benchmarks) continue;
    copies[node->node->fingerprint].push_back(node);
    if (const std::string gpu = gpu_of(*node->node); !gpu.empty()) gpus[gpu].push_back(node);
  }
  std::set<const NodeVerdict*> named;
  const auto name_twins = [&](const Verdicts& twins, std::string_view what) {
    for (std::size_t i = 0; twins.size() > 1 && i < twins.size(); ++i) {
      if (!named.insert(twins[i]).second) continue;
      twins[i]->complain(Trouble::duplicate, fmt::format("the same {} as {}", what,
                                                         twins[i == 0 ? 1 : 0]->node->source));
    }
  };
  for (const auto& entry : copies) name_twins(entry.second, "result");
  for (const auto& entry : gpus) name_twins(entry.second, "GPU");
}

/// A node must have each kind of result that half of its group has.
void find_lacking_kinds(GroupVerdict& group, const FleetCriteria& asked) {
  const auto check = [&](std::string_view kind, bool is_demanded, auto has_kind) {
    const auto having = std::ranges::count_if(group.group->nodes, has_kind);
    const bool is_expected = is_demanded || 2 * having >= std::ssize(group.nodes);
    std::set<std::string> lacking;
    for (NodeVerdict& node : group.nodes) {
      if (has_kind(*node.node)) continue;
      lacking.insert(node.node->label());
      if (is_expected) node.complain(Trouble::untested, fmt::format("no result of the {}", kind));
    }
    if (is_expected || having == 0) return;
    group.warnings.push_back(fmt::format(
        "{}: no result of the {}, which a minority of their kind has.", name_some(lacking), kind));
  };
  const bool needs_rates = asked.baseline || !asked.criteria.requirements.floors().empty();
  check("benchmarks", needs_rates, [](const Node& node) { return node.has_benchmarks; });
  check("tests", false, [](const Node& node) { return node.tests.has_value(); });
}

/// One absence for each gap. Ranks count from 0, and go at least up to `expected`.
void find_missing_ranks(const std::set<std::uint64_t>& ranks, std::uint64_t expected,
                        std::vector<Absence>& absences) {
  std::uint64_t next = 0;
  const auto gap_up_to = [&](std::uint64_t end) {
    if (end == next + 1) absences.push_back({fmt::format("rank {} is missing", next)});
    if (end > next + 1)
      absences.push_back({fmt::format("ranks {} to {} are missing", next, end - 1)});
  };
  for (const std::uint64_t rank : ranks) {
    gap_up_to(rank);
    next = rank + 1;
  }
  gap_up_to(expected);
}

/// A missing rank most likely ran on a host that left fewer results than most hosts did.
void find_short_hosts(const Verdicts& nodes, std::vector<Absence>& absences) {
  std::map<std::string, std::size_t> results_of_host;
  for (const NodeVerdict* node : nodes)
    ++results_of_host[setting(node->node->context, key::host_name)];
  std::vector<std::size_t> counts;
  counts.reserve(results_of_host.size());
  for (const auto& entry : results_of_host) counts.push_back(entry.second);
  if (counts.empty()) return;
  std::ranges::sort(counts);
  const std::size_t usual = counts[counts.size() / 2];
  for (const auto& [host, count] : results_of_host) {
    if (count >= usual || host.empty()) continue;
    absences.push_back(
        {fmt::format("{} left {} of the usual {} results", host, count, usual), host});
  }
}

void check_ranks(const Verdicts& nodes, std::uint64_t expected, FleetVerdict& verdict) {
  std::set<std::uint64_t> ranks;
  for (const NodeVerdict* node : nodes) {
    const auto rank = whole_text_as<std::uint32_t>(setting(node->node->context, key::rank));
    if (rank) ranks.insert(*rank);
  }
  // Results of several jobs repeat their ranks, so can only be counted.
  const bool from_one_job = 2 * ranks.size() > nodes.size() && (ranks.size() > 1 || expected > 0);
  const bool starts_late = !ranks.empty() && *ranks.begin() > 0;
  if (from_one_job || ranks.size() > 1 || starts_late) {
    find_missing_ranks(ranks, from_one_job ? expected : 0, verdict.absences);
  }
  if (verdict.absences.empty() && nodes.size() < expected) {
    verdict.absences.push_back(
        {fmt::format("only {} of {} ranks left a result", nodes.size(), expected)});
  }
  if (!verdict.absences.empty()) find_short_hosts(nodes, verdict.absences);
  if (expected > 0 && nodes.size() > expected) {
    verdict.warnings.push_back(
        fmt::format("There are {} nodes, but --expect says {}.", nodes.size(), expected));
  }
}

/// A scheduler and a node often disagree on whether its name has the domain, or capitals.
std::string short_name(std::string host) {
  for (char& c : host) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const bool is_address = host.find_first_not_of("0123456789.") == std::string::npos;
  return is_address ? host : host.substr(0, host.find('.'));
}

void check_hosts(const Verdicts& nodes, const std::vector<std::string>& expected,
                 FleetVerdict& verdict) {
  if (expected.empty()) return;
  std::map<std::string, std::string> seen;
  for (const NodeVerdict* node : nodes) seen[short_name(node->node->host())] = node->node->host();
  std::set<std::string> listed;
  for (const std::string& host : expected) {
    if (listed.insert(short_name(host)).second && !seen.contains(short_name(host))) {
      verdict.absences.push_back({host + " left no result", host});
    }
  }
  std::set<std::string> strangers;
  for (const auto& [name, host] : seen) {
    if (!listed.contains(name)) strangers.insert(host);
  }
  if (!strangers.empty()) {
    verdict.warnings.push_back(name_some(strangers) + ": not among the hosts of --expect.");
  }
}

}  // namespace

void call_the_roll(FleetVerdict& verdict, const FleetCriteria& asked) {
  Verdicts nodes;
  for (GroupVerdict& group : verdict.groups) {
    find_lacking_kinds(group, asked);
    for (NodeVerdict& node : group.nodes) nodes.push_back(&node);
  }
  find_duplicates(nodes);
  check_ranks(nodes, asked.roster.ranks, verdict);
  check_hosts(nodes, asked.roster.hosts, verdict);
}

}  // namespace assay::report
