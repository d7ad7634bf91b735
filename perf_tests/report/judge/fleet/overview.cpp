#include "judge/fleet/overview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/run_facts.hpp"

namespace assay::report {
namespace {

using Nodes = std::vector<const Node*>;

std::string name_some(const Nodes& nodes) {
  constexpr std::size_t most_named = 3;
  std::set<std::string> hosts;
  for (const Node* node : nodes) hosts.insert(node->host());
  std::string names;
  std::size_t named = 0;
  for (const std::string& host : hosts) {
    if (named == most_named) return fmt::format("{} and {} more", names, hosts.size() - named);
    names += (named++ == 0 ? "" : ", ") + host;
  }
  return names;
}

bool has_single_repetitions(const Node& node) {
  return std::ranges::any_of(
      node.samples, [](const Node::Sample& sample) { return sample.rate.repetitions < 2; });
}

}  // namespace

Section groups_section(const std::vector<GroupVerdict>& groups) {
  Section section(
      "Hardware", Tone::plain,
      {{"Kind"}, {"Nodes", Align::right}, {"Rows", Align::right}, {"Nodes failing", Align::right}});
  for (const GroupVerdict& group : groups) {
    section.lines.push_back(
        {{group.hardware, std::to_string(group.nodes.size()), std::to_string(group.norms.size()),
          std::to_string(group.failing_nodes())}});
  }
  return section;
}

Section odd_settings_section(const std::vector<GroupVerdict>& groups) {
  Section section("Set up unlike the rest", Tone::warning,
                  {{"Setting"}, {"Most nodes"}, {"These nodes"}, {"Hosts"}});
  for (const GroupVerdict& group : groups) {
    std::map<std::string_view, std::map<std::string_view, Nodes>> settings;
    for (const Node& node : group.group->nodes) {
      for (const auto& [key, value] : node.context) {
        if (affects_speed(key)) settings[key][value].push_back(&node);
      }
    }
    for (const auto& [key, values] : settings) {
      const auto& [usual, usual_nodes] = *std::ranges::max_element(
          values, {}, [](const auto& entry) { return entry.second.size(); });
      // With no majority this is no setting, but something like another project's job number.
      if (2 * usual_nodes.size() < group.nodes.size()) continue;
      for (const auto& [value, nodes] : values) {
        if (value == usual) continue;
        section.lines.push_back(
            {{std::string(key), std::string(usual), std::string(value), name_some(nodes)}});
      }
    }
  }
  return section;
}

Section noisy_rows_section(const std::vector<GroupVerdict>& groups) {
  Section section("Too noisy to tell", Tone::warning,
                  {{"Row"}, {"Nodes", Align::right}, {"Worst", Align::right}, {"On"}});
  section.notes.emplace_back(noise_remedy);
  struct Noise {
    std::size_t nodes = 0;
    double worst_change = 0;
    const Node* worst_node = nullptr;
  };
  for (const GroupVerdict& group : groups) {
    std::map<std::size_t, Noise> rows;
    for (const auto& [node, findings] : group.nodes) {
      for (const Finding& finding : findings) {
        if (finding.fault != Fault::too_noisy) continue;
        Noise& noise = rows[finding.row];
        if (finding.change < noise.worst_change) noise = {noise.nodes, finding.change, node};
        ++noise.nodes;
      }
    }
    for (const auto& [row, noise] : rows) {
      section.lines.push_back({{group.group->row_names[row], std::to_string(noise.nodes),
                                format_change(noise.worst_change), noise.worst_node->label()}});
    }
  }
  return section;
}

Section fleet_warnings_section(const std::vector<GroupVerdict>& groups) {
  Section section("Warnings", Tone::warning);
  std::map<std::string, Nodes> warnings;
  for (const GroupVerdict& group : groups) {
    if (group.nodes.size() < 3) {
      section.notes.push_back(fmt::format("{}: only {}, and it takes 3 to tell which one is slow.",
                                          group.hardware, count_of(group.nodes.size(), "node")));
    }
    for (const Node& node : group.group->nodes) {
      for (const std::string& warning : lines_of(setting(node.context, key::warnings))) {
        warnings[warning].push_back(&node);
      }
      if (has_single_repetitions(node)) {
        warnings[std::string(single_repetition_warning)].push_back(&node);
      }
    }
  }
  for (const auto& [warning, nodes] : warnings) {
    section.notes.push_back(fmt::format("{}: {}", name_some(nodes), warning));
  }
  return section;
}

Section medians_section(const GroupVerdict& group) {
  Section section("Medians of " + group.hardware, Tone::plain,
                  {{"Row"}, {"Median", Align::right}, {"Typical spread", Align::right}});
  for (std::size_t row = 0; row < group.norms.size(); ++row) {
    const Rate& rate = group.norms[row].rate;
    if (rate.median <= 0) continue;
    section.lines.push_back(
        {{group.group->row_names[row], format_rate(rate.median, group.group->units[row]),
          format_spread(rate.spread)}});
  }
  return section;
}

}  // namespace assay::report
