#include "judge/fleet/node_records.hpp"

#include <optional>

namespace assay::report {

NodeRecord record_of(const GroupVerdict& group, const NodeVerdict& node) {
  std::vector<std::optional<RowRecord>> rows(group.rows.size());
  const auto record = [&](std::size_t row, RowVerdict verdict) -> RowRecord& {
    if (!rows[row]) rows[row] = {group.rows[row].name, verdict, group.rows[row].unit};
    rows[row]->verdict = verdict;
    return *rows[row];
  };
  for (std::size_t i = 0; i < node.node->samples.size(); ++i) {
    const Sample& sample = node.node->samples[i];
    RowRecord& row = record(
        sample.row, node.is_judged ? verdict_of(node.comparison.speeds[i]) : RowVerdict::validated);
    row.rate = sample.rate.median;
    row.peak_fraction = sample.peak_fraction;
    const std::optional<Norm>& norm = group.peers.norms[sample.row];
    if (norm && node.is_judged) row.reference = norm->median;
  }
  for (const Node::Note& skipped : node.node->skipped) record(skipped.row, RowVerdict::skipped);
  for (const Finding& finding : node.findings) {
    RowRecord& row = record(finding.row, finding.verdict);
    if (finding.reference > 0) row.reference = finding.reference;
  }

  NodeRecord result(node.node->context, node.node->source);
  result.status = node.status();
  result.is_judged = node.is_judged;
  result.tests = node.node->tests;
  for (std::optional<RowRecord>& row : rows) {
    if (row) result.rows.push_back(std::move(*row));
  }
  return result;
}

}  // namespace assay::report
