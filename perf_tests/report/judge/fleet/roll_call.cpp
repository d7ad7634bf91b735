#include "judge/fleet/roll_call.hpp"

#include <fmt/format.h>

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

/// The median, or the larger of the two in the middle; 0 of none.
std::size_t usual_count(std::vector<std::size_t> counts) {
  std::ranges::sort(counts);
  return counts.empty() ? 0 : counts[counts.size() / 2];
}

/// A node that ran under half as many tests as most of its group fails. One that ran a few less may
/// only have lacked memory for them.
void find_lacking_tests(GroupVerdict& group, bool strict) {
  std::vector<std::size_t> counts;
  for (const Node& node : group.group->nodes) {
    if (node.tests) counts.push_back(node.tests->tally.ran());
  }
  const std::size_t usual = usual_count(std::move(counts));
  std::set<std::string> short_of_some;
  for (NodeVerdict& node : group.nodes) {
    const std::size_t ran = node.node->tests ? node.node->tests->tally.ran() : usual;
    if (ran >= usual) continue;
    if (strict || 2 * ran < usual) {
      node.complain(Trouble::untested, fmt::format("ran {} of the usual {} tests", ran, usual));
    } else {
      short_of_some.insert(node.node->label());
    }
  }
  if (short_of_some.empty()) return;
  group.warnings.push_back(
      fmt::format("{}: ran fewer than the usual {} tests.", name_some(short_of_some), usual));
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

/// The hosts that left fewer results than most hosts with their hardware did.
std::vector<Absence> short_hosts(const std::vector<GroupVerdict>& groups) {
  std::map<std::string, std::size_t> results_of_host;
  for (const GroupVerdict& group : groups) {
    for (const Node& node : group.group->nodes) ++results_of_host[node.host()];
  }
  std::vector<Absence> found;
  std::set<std::string> named;
  for (const GroupVerdict& group : groups) {
    std::set<std::string> hosts;
    for (const Node& node : group.group->nodes) {
      if (node.context.contains(key::host_name)) hosts.insert(node.host());
    }
    std::vector<std::size_t> counts;
    counts.reserve(hosts.size());
    for (const std::string& host : hosts) counts.push_back(results_of_host[host]);
    const std::size_t usual = usual_count(std::move(counts));
    for (const std::string& host : hosts) {
      const std::size_t count = results_of_host[host];
      if (count >= usual || !named.insert(host).second) continue;
      found.push_back(
          {fmt::format("{} left {} of the usual {} results", host, count, usual), host});
    }
  }
  return found;
}

/// A missing rank most likely ran on a short host. If none is known to be missing, that host may
/// have lost the last rank or a GPU, or may be built with fewer. Only --expect N can tell.
void check_short_hosts(const FleetCriteria& asked, FleetVerdict& verdict) {
  const bool rank_is_missing = !verdict.absences.empty();
  if (!rank_is_missing && asked.roster.ranks > 0) return;
  std::set<std::string> hosts;
  for (Absence& absence : short_hosts(verdict.groups)) {
    if (rank_is_missing || asked.criteria.strict) {
      verdict.absences.push_back(std::move(absence));
    } else {
      hosts.insert(absence.host);
    }
  }
  if (hosts.empty()) return;
  verdict.warnings.push_back(
      name_some(hosts) +
      ": left fewer results than most hosts. Give --expect the number of ranks.");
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
    find_lacking_tests(group, asked.criteria.strict);
    for (NodeVerdict& node : group.nodes) nodes.push_back(&node);
  }
  find_duplicates(nodes);
  check_ranks(nodes, asked.roster.ranks, verdict);
  check_short_hosts(asked, verdict);
  check_hosts(nodes, asked.roster.hosts, verdict);
}

}  // namespace assay::report
