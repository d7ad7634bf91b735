#include "judge/fleet/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "judge/run_facts.hpp"

namespace assay::report {
namespace {

bool has_single_repetitions(const Node& node) {
  return std::ranges::any_of(node.samples,
                             [](const Sample& sample) { return sample.rate.repetitions < 2; });
}

}  // namespace

Section groups_section(const std::vector<GroupVerdict>& groups) {
  Section section("Hardware", Tone::plain,
                  {{"Kind"},
                   {"Nodes", Align::right},
                   {"Rows", Align::right},
                   {"Nodes tested", Align::right},
                   {"Nodes failing", Align::right}});
  for (const GroupVerdict& group : groups) {
    const auto tested = std::ranges::count_if(
        group.group->nodes, [](const Node& node) { return node.tests.has_value(); });
    section.lines.push_back(
        {{group.hardware, std::to_string(group.nodes.size()), std::to_string(group.rows.size()),
          tested > 0 ? std::to_string(tested) : "", std::to_string(group.failing_nodes())}});
  }
  return section;
}

Section odd_settings_section(const std::vector<GroupVerdict>& groups) {
  Section section("Set up unlike the rest", Tone::warning,
                  {{"Setting"}, {"Most nodes"}, {"These nodes"}, {"Hosts"}});
  for (const GroupVerdict& group : groups) {
    std::map<std::string_view, std::map<std::string_view, std::vector<const Node*>>> settings;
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
        std::set<std::string> hosts;
        for (const Node* node : nodes) hosts.insert(node->host());
        section.lines.push_back(
            {{std::string(key), std::string(usual), std::string(value), name_some(hosts)}});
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
    for (const NodeVerdict& node : group.nodes) {
      for (const Finding& finding : node.findings) {
        if (finding.verdict != RowVerdict::too_noisy) continue;
        Noise& noise = rows[finding.row];
        if (finding.change() < noise.worst_change)
          noise = {noise.nodes, finding.change(), node.node};
        ++noise.nodes;
      }
    }
    for (const auto& [row, noise] : rows) {
      section.lines.push_back({{group.rows[row].name, std::to_string(noise.nodes),
                                format_change(noise.worst_change), noise.worst_node->label()}});
    }
  }
  return section;
}

Section shown_only_section(const std::vector<GroupVerdict>& groups) {
  Section section("Shown only", Tone::plain,
                  {{"Row"}, {"Median", Align::right}, {"Slowest", Align::right}, {"On"}});
  section.notes.emplace_back(shown_only_note);
  section.is_long_list = true;
  for (const GroupVerdict& group : groups) {
    if (group.nodes.size() < 2) continue;
    std::map<std::size_t, std::pair<double, const Node*>> slowest;
    for (const Node& node : group.group->nodes) {
      for (const Sample& sample : node.samples) {
        if (group.rules[sample.row].is_judged || !group.peers.norms[sample.row]) continue;
        const std::pair own(sample.rate.median, &node);
        auto& least = slowest.try_emplace(sample.row, own).first->second;
        least = std::min(least, own);
      }
    }
    for (const auto& [row, least] : slowest) {
      const RowKind& kind = group.rows[row];
      section.lines.push_back({{kind.name, format_rate(group.peers.norms[row]->median, kind.unit),
                                format_rate(least.first, kind.unit), least.second->label()}});
    }
  }
  return section;
}

Section fleet_warnings_section(const FleetVerdict& verdict,
                               std::map<std::string, std::set<std::string>> warnings) {
  Section section("Warnings", Tone::warning);
  section.notes = verdict.warnings;
  for (const GroupVerdict& group : verdict.groups) {
    section.notes.insert(section.notes.end(), group.warnings.begin(), group.warnings.end());
    for (const Node& node : group.group->nodes) {
      for (const std::string& warning : node.warnings) warnings[warning].insert(node.host());
      if (has_single_repetitions(node)) {
        warnings[std::string(single_repetition_warning)].insert(node.host());
      }
    }
  }
  for (const auto& [warning, hosts] : warnings) {
    section.notes.push_back(fmt::format("{}: {}", name_some(hosts), as_sentence(warning)));
  }
  return section;
}

Section medians_section(const GroupVerdict& group) {
  Section section("Medians of " + group.hardware, Tone::plain,
                  {{"Row"}, {"Median", Align::right}, {"Typical spread", Align::right}});
  for (std::size_t row = 0; row < group.rows.size(); ++row) {
    const std::optional<Norm>& norm = group.peers.norms[row];
    if (!norm) continue;
    section.lines.push_back({{group.rows[row].name, format_rate(norm->median, group.rows[row].unit),
                              format_spread(std::sqrt(norm->noise.value))}});
  }
  return section;
}

}  // namespace assay::report
