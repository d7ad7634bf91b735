#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/group_by.hpp"
#include "present/context_changes.hpp"
#include "present/findings.hpp"
#include "present/reports.hpp"
#include "present/tests.hpp"
#include "present/wording.hpp"
#include "statistics/summaries.hpp"

namespace assay::report {
namespace {

using Group = std::vector<const NodeVerdict*>;

/// Settings in which some nodes differ from the most of their group: a likely cause of lagging.
void add_odd_settings(const Group& group, Section& section) {
  std::map<std::string_view, std::map<std::string_view, std::vector<const Node*>>> settings;
  for (const NodeVerdict* judged : group) {
    for (const auto& [key, value] : judged->node->context.settings) {
      if (affects_speed(key)) settings[key][value].push_back(judged->node);
    }
  }
  for (const auto& [key, values] : settings) {
    const auto& [usual, usual_nodes] = *std::ranges::max_element(
        values, {}, [](const auto& entry) { return entry.second.size(); });
    // With no majority this is no setting, but something like another project's job number.
    if (2 * usual_nodes.size() < group.size()) continue;
    for (const auto& [value, nodes] : values) {
      if (value == usual) continue;
      std::set<std::string> hosts;
      for (const Node* node : nodes) hosts.insert(node->host());
      section.lines.push_back(
          {{std::string(key), std::string(usual), std::string(value), name_some(hosts)}});
    }
  }
}

Section medians_section(const Group& group, const Rules& rules) {
  std::map<std::size_t, std::vector<std::pair<double, const Node*>>> rates;
  for (const NodeVerdict* judged : group) {
    for (const RowRecord& row : judged->rows) {
      if (row.sample != nullptr) rates[row.row].emplace_back(row.sample->rate.median, judged->node);
    }
  }
  Section section("Every row of " + group.front()->node->hardware(), Tone::plain,
                  {{"Row"}, {"Median", Align::right}, {"Slowest", Align::right}, {"On"}, {"Note"}});
  for (const auto& [row, seen] : rates) {
    const RowKind& kind = rules.kind(row);
    const auto [slowest, node] = std::ranges::min(seen);
    section.lines.push_back(
        {{kind.name,
          format_rate(median_of(seen, [](const auto& one) { return one.first; }), kind.unit),
          format_rate(slowest, kind.unit), node->label(),
          rules[row].is_judged ? "" : "shown only"}});
  }
  return section;
}

}  // namespace

Report fleet_report(const Verdict& verdict, const Rules& rules, const Node* baseline) {
  Report report = report_of(verdict, rules);
  report.title = "Assay: a fleet of " + count_of(verdict.nodes.size(), "node");
  report.subtitle = fmt::format("Each against the median of its kind of hardware{}; {}",
                                baseline != nullptr ? ", and against " + baseline->source : "",
                                describe(rules.criteria().tolerances));
  Section hardware("Hardware", Tone::plain,
                   {{"Kind"},
                    {"Nodes", Align::right},
                    {"Tested", Align::right},
                    {"Failing", Align::right},
                    {"Unsure", Align::right}});
  Section failing("Nodes that did not pass", Tone::plain,
                  {{"Node"}, {"Verdict"}, {"Findings", Align::right}, {"The gravest"}, {"File"}});
  Section odd("Set up unlike the rest", Tone::warning,
              {{"Setting"}, {"Most nodes"}, {"These nodes"}, {"Hosts"}});
  for (const Group& group : verdict.nodes_by_hardware()) {
    const auto count = [&](const auto& holds) {
      return std::to_string(std::ranges::count_if(group, holds));
    };
    const auto word_of = [&](const NodeVerdict* node) {
      return std::string(format::word_for(verdict.status_of(*node)));
    };
    hardware.lines.push_back(
        {{group.front()->node->hardware(), std::to_string(group.size()),
          count([](const NodeVerdict* judged) { return judged->node->tests.has_value(); }),
          count([&](const NodeVerdict* node) { return word_of(node) == "FAIL"; }),
          count([&](const NodeVerdict* node) { return word_of(node) == "UNSURE"; })}});
    for (const NodeVerdict* judged : group) {
      if (verdict.status_of(*judged) == format::exit_ok) continue;
      const Finding& gravest = judged->findings.front();
      failing.lines.push_back(
          {{judged->node->label(), word_of(judged), std::to_string(judged->findings.size()),
            subject_of(gravest) + ": " + describe(gravest), judged->node->source}});
    }
    add_odd_settings(group, odd);
    if (Section medians = medians_section(group, rules); !medians.lines.empty())
      report.appendices.push_back(std::move(medians));
  }
  report.clauses.push_back(count_of(verdict.nodes.size() - failing.lines.size(), "node") + " ok");
  failing.is_long_list = true;
  report.add(std::move(odd));
  report.add(std::move(hardware));
  report.add(std::move(failing));
  add_known_defects(report);
  return report;
}

}  // namespace assay::report
