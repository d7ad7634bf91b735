#include "present/actions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <map>

#include "assay/format/escape.hpp"
#include "assay/format/row_name.hpp"

namespace assay::report {
namespace {

constexpr std::size_t most_names_in_a_filter = 6;

/// A pattern that matches `name`, and holds nothing that means anything to a shell.
std::string as_pattern(std::string_view name) {
  std::string pattern(name);
  for (char& c : pattern)
    c = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '/' ? c : '.';
  return pattern;
}

/// The flag that selects the operations of `findings` or, if those are many, their families.
std::string filter_for(const std::vector<const Finding*>& findings) {
  for (const auto part_of : {format::operation_of, format::family_of}) {
    std::set<std::string> parts;
    for (const Finding* finding : findings) parts.insert(as_pattern(part_of(finding->name)));
    if (!parts.contains("") && parts.size() <= most_names_in_a_filter)
      return fmt::format(" --benchmark_filter='^({})(/|$)'", fmt::join(parts, "|"));
  }
  return "";
}

std::string how_to_settle(const std::vector<const Finding*>& findings) {
  const Finding& first = *findings.front();
  if (first.node->context.is_soak())
    return "To settle it, soak for longer, with nothing else running.";
  const Settings& settings = first.node->context.settings;
  const std::string path =
      settings.contains("executable") ? settings.at("executable") : "assay_perf_tests";
  const std::string run =
      format::escape_host(path.substr(path.rfind('/') + 1)) + filter_for(findings);
  if (!first.node->context.pair.empty())
    return fmt::format("To settle it, run {} --benchmark_repetitions=100 --assay_against=PROGRAM.",
                       run);
  const std::string again = fmt::format(
      "To settle it, run {} --benchmark_repetitions=30 on {}, with nothing else running", run,
      first.against == Against::peers      ? "these hosts and some others"
      : first.against == Against::baseline ? "both sides"
                                           : "this node");
  const bool can_take_turns = first.against != Against::peers && first.node->context.from_assay();
  return again + (can_take_turns
                      ? "; or add --assay_against=OLD_PROGRAM to time two builds in turns."
                      : ".");
}

std::string what_to_compare_with(const Finding& finding) {
  if (finding.reason >= Reason::faster_than_peers)
    return "If that is the right speed, give that node's result as --baseline.";
  if (finding.reason == Reason::machines_differ && finding.against == Against::peers)
    return "Hold it against an earlier run of the same machine.";
  if (finding.reason == Reason::machines_differ)
    return "Hold it against an earlier run of the same machine, or judge five or more machines as "
           "a fleet with no baseline.";
  if (finding.reason == Reason::no_peers)
    return "Check how it is set up, or judge it apart from the others.";
  if (finding.reason == Reason::not_judged)
    return "Give a floor with --require, an earlier result, or three nodes of a kind.";
  return "Give a baseline from another run on this hardware, or time two builds in turns with "
         "--assay_against.";
}

}  // namespace

void add_actions(Report& report, const std::vector<const Finding*>& findings) {
  std::map<Action, std::vector<const Finding*>> by_action;
  for (const Finding* finding : findings) by_action[finding->action()].push_back(finding);
  const std::set<std::string> failed = report.verdict->failed_hosts();
  for (const auto& [action, alike] : by_action) {
    std::set<std::string> hosts;
    for (const Finding* finding : alike) hosts.insert(host_of(*finding));
    hosts.erase("");
    const bool is_moot =
        action != Action::drain && !hosts.empty() && std::ranges::includes(failed, hosts);
    const std::string who = hosts.empty() ? "it" : name_some(hosts);
    if (action == Action::drain)
      report.actions.push_back(fmt::format("Take {} out of service, and find the fault.", who));
    if (action == Action::check_software)
      report.actions.emplace_back("Look for the change in the software.");
    if (action == Action::fix_input)
      report.actions.emplace_back(alike.front()->reason == Reason::unreadable
                                      ? "Mend or remove those files."
                                      : "Record a new baseline.");
    if (is_moot) continue;
    if (action == Action::find_cause)
      report.actions.push_back(
          fmt::format("To tell the software from the machine, run the earlier build on {}.", who));
    if (action == Action::rerun && alike.front()->reason == Reason::recurring_stop) {
      report.actions.push_back(fmt::format("Find why the runs of {} stop early.", who));
    } else if (action == Action::rerun) {
      report.actions.push_back(fmt::format("Run {} again{}.", who,
                                           alike.front()->reason == Reason::missing_row
                                               ? ", or name the rows of a filtered run with --only"
                                               : ""));
    }
    if (action == Action::measure_more) report.actions.push_back(how_to_settle(alike));
    if (action == Action::give_reference)
      report.actions.push_back(what_to_compare_with(*alike.front()));
  }
}

}  // namespace assay::report
