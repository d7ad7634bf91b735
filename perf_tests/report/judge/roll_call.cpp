#include "judge/roll_call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace assay::report {
namespace {

using Judges = std::vector<NodeJudge*>;

Finding counted(Reason reason, Subject subject, std::string_view name, std::size_t count,
                std::size_t expected) {
  return {reason, subject, name, static_cast<double>(count), static_cast<double>(expected)};
}

/// The median, or the larger of the two in the middle; 0 of none.
std::size_t usual_count(std::vector<std::size_t> counts) {
  std::ranges::sort(counts);
  return counts.empty() ? 0 : counts[counts.size() / 2];
}

void find_duplicates(std::span<NodeJudge> judges) {
  std::map<std::size_t, Judges> copies;
  std::map<std::string, Judges> gpus;
  for (NodeJudge& judge : judges) {
    const Node& node = judge.node();
    if (!node.has_benchmarks) continue;
    copies[node.fingerprint].push_back(&judge);
    // Slices of one GPU share a place, but not a UUID.
    if (node.context.from_gpu() || !node.context.gpu.uuid.empty())
      gpus[node.context.gpu.uuid.empty() ? node.place() : node.context.gpu.uuid].push_back(&judge);
  }
  std::set<const NodeJudge*> named;
  const auto name_twins = [&](const Judges& twins, Reason reason) {
    for (std::size_t i = 0; twins.size() > 1 && i < twins.size(); ++i) {
      if (named.insert(twins[i]).second)
        twins[i]->add({reason, Subject::file, twins[i]->node().source, 0, 0,
                       twins[i == 0 ? 1 : 0]->node().source});
    }
  };
  for (const auto& entry : copies) name_twins(entry.second, Reason::same_result);
  for (const auto& entry : gpus) name_twins(entry.second, Reason::same_gpu);
}

/// A defect that most nodes of a group lack is the node's own.
void compare_tests(const Judges& group) {
  std::vector<std::size_t> counts;
  std::map<std::string_view, std::size_t> with_version;
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::set<const Node*>>
      with_defect;
  for (const NodeJudge* judge : group) {
    const TestResults& tests = *judge->node().tests;
    counts.push_back(tests.tally.ran());
    ++with_version[tests.context.kokkos_version];
    for (const KnownDefect& defect : tests.defects)
      with_defect[{tests.context.kokkos_version, defect.id, defect.backend}].insert(&judge->node());
  }
  const std::size_t usual = usual_count(std::move(counts));
  for (NodeJudge* judge : group) {
    const TestResults& tests = *judge->node().tests;
    judge->require_tests(tests.tally.ran(), usual);
    for (const KnownDefect& defect : tests.defects) {
      const std::size_t peers = with_version[tests.context.kokkos_version];
      const std::size_t lacking =
          peers - with_defect[{tests.context.kokkos_version, defect.id, defect.backend}].size();
      if (defect.is_unexpected && 2 * lacking > peers)
        judge->add(counted(Reason::lone_defect, Subject::test, defect.id, lacking, peers));
    }
  }
}

/// Returns whether any is missing. Ranks count from 0.
bool find_missing_ranks(std::span<NodeJudge> judges, std::uint64_t expected,
                        std::vector<Finding>& absences) {
  const std::size_t before = absences.size();
  std::set<std::uint64_t> ranks;
  for (const NodeJudge& judge : judges) {
    if (judge.node().context.rank) ranks.insert(*judge.node().context.rank);
  }
  // Results of several jobs repeat their ranks, so can only be counted.
  if (2 * ranks.size() > judges.size() && (ranks.size() > 1 || expected > 0) &&
      expected > *ranks.rbegin())
    ranks.insert(expected);
  std::uint64_t next = 0;
  for (const std::uint64_t rank : ranks) {
    if (rank > next)
      absences.push_back(counted(Reason::absent_ranks, Subject::run, {}, next, rank - 1));
    next = rank + 1;
  }
  if (absences.size() == before && judges.size() < expected)
    absences.push_back(counted(Reason::few_results, Subject::run, {}, judges.size(), expected));
  const bool is_any_missing = absences.size() > before;
  if (expected > 0 && judges.size() > expected)
    absences.push_back(counted(Reason::more_nodes, Subject::run, {}, judges.size(), expected));
  return is_any_missing;
}

using ResultsOfHosts = std::map<std::string_view, std::size_t>;

/// A missing rank most likely ran on a host that left fewer results than most of its kind. If none
/// is known to be missing, that host may have lost the last rank, or may be built with fewer GPUs.
void find_short_hosts(const std::map<std::string, std::set<std::string_view>>& hosts_by_hardware,
                      const ResultsOfHosts& results, Reason reason,
                      std::vector<Finding>& absences) {
  std::set<std::string_view> named;
  for (const auto& [hardware, hosts] : hosts_by_hardware) {
    std::vector<std::size_t> counts;
    for (const std::string_view host : hosts) counts.push_back(results.at(host));
    const std::size_t usual = usual_count(std::move(counts));
    for (const std::string_view host : hosts) {
      if (results.at(host) < usual && named.insert(host).second)
        absences.push_back(counted(reason, Subject::host, host, results.at(host), usual));
    }
  }
}

std::string lower_case(std::string_view name) {
  std::string lower(name);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

/// A scheduler and a host often disagree on capitals, and on how much of the domain its name has.
/// Each host answers for one name, and a name that is listed twice wants two results.
void find_missing_hosts(const ResultsOfHosts& results, const std::vector<std::string>& listed,
                        std::vector<Finding>& absences) {
  std::map<std::string, std::pair<std::string_view, std::size_t>> wanted;
  for (const std::string& host : listed)
    ++wanted.try_emplace(lower_case(host), host, 0).first->second.second;
  std::map<std::string, std::string_view> unclaimed;
  for (const auto& entry : results) unclaimed.emplace(lower_case(entry.first), entry.first);
  const auto extends = [](const std::string& longer, const std::string& name) {
    return longer.starts_with(name + '.');
  };
  for (const bool is_exact : {true, false}) {
    for (auto entry = wanted.begin(); entry != wanted.end();) {
      const std::string& name = entry->first;
      auto host = unclaimed.find(name);
      for (std::size_t dot = name.rfind('.');
           !is_exact && host == unclaimed.end() && dot != std::string::npos && dot > 0;
           dot = name.rfind('.', dot - 1))
        host = unclaimed.find(name.substr(0, dot));
      if (const auto next = unclaimed.lower_bound(name + '.');
          !is_exact && host == unclaimed.end() && next != unclaimed.end() &&
          extends(next->first, name))
        host = next;
      if (host == unclaimed.end()) {
        ++entry;
        continue;
      }
      const std::size_t count = results.at(host->second);
      if (count < entry->second.second)
        absences.push_back(
            counted(Reason::few_results, Subject::host, host->second, count, entry->second.second));
      unclaimed.erase(host);
      entry = wanted.erase(entry);
    }
  }
  if (!results.empty() && unclaimed.size() == results.size()) {
    throw InputError(
        fmt::format("--expect: no result is of a host that it lists. It has names such as '{}', "
                    "and the results such as '{}'",
                    listed.front(), results.begin()->first));
  }
  for (const auto& entry : wanted)
    absences.push_back({Reason::absent_host, Subject::host, entry.second.first});
  for (const auto& entry : unclaimed)
    absences.push_back({Reason::unexpected_host, Subject::host, entry.second});
}

}  // namespace

void call_the_roll(std::span<NodeJudge> judges, const Roster& roster, bool needs_rates,
                   std::vector<Finding>& absences) {
  std::map<std::string, Judges> tested;
  std::map<std::string, std::set<std::string_view>> hosts_by_hardware;
  ResultsOfHosts results;
  std::map<std::string, std::size_t> of_a_kind;
  std::size_t most_of_a_kind = 0;
  for (NodeJudge& judge : judges) {
    const Node& node = judge.node();
    most_of_a_kind = std::max(most_of_a_kind, ++of_a_kind[node.hardware()]);
    needs_rates |= node.has_benchmarks;
    if (node.tests) tested[node.hardware()].push_back(&judge);
    if (!node.context.host.empty()) hosts_by_hardware[node.hardware()].insert(node.host());
    ++results[node.host()];
  }
  // However many nodes lack a kind of result, one that has it shows that it was meant to be there.
  for (NodeJudge& judge : judges) {
    if (needs_rates && !judge.node().has_benchmarks)
      judge.add({Reason::no_benchmarks, Subject::run});
    if (!tested.empty() && !judge.node().tests) judge.add({Reason::no_tests, Subject::run});
    if (of_a_kind[judge.node().hardware()] < least_peers && most_of_a_kind >= least_peers)
      judge.add({Reason::no_peers, Subject::run, {}, 0, 0, judge.node().context.device});
  }
  for (const auto& entry : tested) compare_tests(entry.second);
  find_duplicates(judges);
  if (find_missing_ranks(judges, roster.ranks, absences)) {
    find_short_hosts(hosts_by_hardware, results, Reason::few_results, absences);
  } else if (roster.ranks == 0) {
    find_short_hosts(hosts_by_hardware, results, Reason::fewer_results, absences);
  }
  if (!roster.hosts.empty()) find_missing_hosts(results, roster.hosts, absences);
}

}  // namespace assay::report
