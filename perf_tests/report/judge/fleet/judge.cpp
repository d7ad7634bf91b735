#include "judge/fleet/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace assay::report {
namespace {

std::vector<RowNorm> norms_of(const HardwareGroup& group, const Tolerances& tolerances) {
  struct Values {
    std::vector<double> medians;
    std::vector<double> spreads;
    std::size_t repetitions = 0;
    std::size_t errors = 0;
  };
  std::vector<Values> rows(group.row_names.size());
  for (const Node& node : group.nodes) {
    for (const auto& [row, rate] : node.samples) {
      rows[row].medians.push_back(rate.median);
      rows[row].spreads.push_back(rate.spread);
      rows[row].repetitions += rate.repetitions;
    }
    for (const Node::Error& error : node.errors) ++rows[error.row].errors;
  }

  std::vector<RowNorm> norms(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Values& values = rows[row];
    norms[row].tolerance = tolerances.of(group.row_names[row]);
    norms[row].expected = 2 * (values.medians.size() + values.errors) >= group.nodes.size();
    if (values.medians.empty()) continue;
    norms[row].rate = {median(values.medians), median(values.spreads), values.repetitions};
  }
  return norms;
}

NodeVerdict judge_node(const Node& node, const std::vector<RowNorm>& norms,
                       const std::vector<std::size_t>& expected_rows) {
  std::vector<Finding> findings;
  std::vector<std::size_t> present;
  for (const Node::Error& error : node.errors) {
    present.push_back(error.row);
    findings.push_back({.row = error.row, .fault = Fault::wrong, .error = &error.message});
  }
  for (auto [row, rate] : node.samples) {
    present.push_back(row);
    const RowNorm& norm = norms[row];
    const double change = relative_change(norm.rate, rate);
    if (change >= -norm.tolerance / 2) continue;
    // Among millions of noisy samples, many have repetitions that agree by luck.
    rate.spread = std::max(rate.spread, norm.rate.spread);
    const Speed speed = judge_speed(norm.rate, rate, norm.tolerance);
    Fault fault = Fault::marginal;
    if (speed == Speed::too_noisy) fault = Fault::too_noisy;
    if (speed == Speed::slower) fault = Fault::lagging;
    findings.push_back({row, fault, rate.median, change});
  }
  std::ranges::sort(present);
  for (const std::size_t row : expected_rows) {
    if (!std::ranges::binary_search(present, row)) findings.push_back({row, Fault::missing});
  }
  std::ranges::sort(findings, [](const Finding& a, const Finding& b) {
    return a.gravity() != b.gravity() ? a.gravity() > b.gravity() : a.row < b.row;
  });
  return {&node, std::move(findings)};
}

auto urgency(const NodeVerdict& node) {
  if (!node.fails()) return std::pair(Fault::marginal, 0.0);
  const bool row_fails = !node.findings.empty() && node.findings.front().fails();
  return row_fails ? node.findings.front().gravity() : std::pair(Fault::missing, 0.0);
}

}  // namespace

std::size_t NodeVerdict::count(Fault fault) const {
  return static_cast<std::size_t>(std::ranges::count(findings, fault, &Finding::fault));
}

std::size_t GroupVerdict::failing_nodes() const {
  return static_cast<std::size_t>(std::ranges::count_if(nodes, &NodeVerdict::fails));
}

std::string GroupVerdict::describe(const Finding& finding) const {
  if (finding.fault == Fault::wrong) return "WRONG: " + *finding.error;
  if (finding.fault == Fault::missing) return "missing";
  const Unit unit = group->units[finding.row];
  return fmt::format("{}: {} against {}", format_change(finding.change),
                     format_rate(finding.rate, unit),
                     format_rate(norms[finding.row].rate.median, unit));
}

std::vector<GroupVerdict> judge_fleet(const Fleet& fleet, const Tolerances& tolerances) {
  std::vector<GroupVerdict> verdicts;
  std::vector<std::string> all_rows;
  for (const auto& [hardware, group] : fleet.groups) {
    all_rows.insert(all_rows.end(), group.row_names.begin(), group.row_names.end());
    GroupVerdict verdict{hardware, &group, norms_of(group, tolerances), {}};
    std::vector<std::size_t> expected_rows;
    for (std::size_t row = 0; row < verdict.norms.size(); ++row) {
      if (verdict.norms[row].expected) expected_rows.push_back(row);
    }
    for (const Node& node : group.nodes) {
      verdict.nodes.push_back(judge_node(node, verdict.norms, expected_rows));
    }
    std::ranges::sort(verdict.nodes, [](const NodeVerdict& a, const NodeVerdict& b) {
      return urgency(a) != urgency(b) ? urgency(a) > urgency(b) : a.node < b.node;
    });
    verdicts.push_back(std::move(verdict));
  }
  if (!all_rows.empty()) tolerances.require_matches(all_rows);
  return verdicts;
}

}  // namespace assay::report
