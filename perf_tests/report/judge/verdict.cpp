#include "judge/verdict.hpp"

#include <algorithm>

#include "model/group_by.hpp"

namespace assay::report {
namespace {

std::set<std::string> hosts_to(const Verdict& verdict, std::initializer_list<Action> actions) {
  std::set<std::string> hosts;
  for (const Finding* finding : verdict.all_findings()) {
    if (std::ranges::count(actions, finding->action()) > 0) hosts.insert(host_of(*finding));
  }
  hosts.erase("");
  return hosts;
}

}  // namespace

std::string host_of(const Finding& finding) {
  if (finding.node != nullptr) return finding.node->context.host;
  return std::string(finding.subject == Subject::host ? finding.name : "");
}

std::vector<const Finding*> Verdict::all_findings() const {
  std::vector<const Finding*> all;
  for (const NodeVerdict& node : nodes) {
    for (const Finding& finding : node.findings) all.push_back(&finding);
  }
  for (const Finding& finding : findings) all.push_back(&finding);
  return all;
}

std::vector<std::vector<const NodeVerdict*>> Verdict::nodes_by_hardware() const {
  std::vector<const NodeVerdict*> all(nodes.size());
  std::ranges::transform(nodes, all.begin(), [](const NodeVerdict& node) { return &node; });
  std::ranges::sort(all, {}, [&](const NodeVerdict* node) {
    const bool passes = status_of(*node) == format::exit_ok;
    return std::pair(
        (passes ? Finding{Reason::disturbed, Subject::run} : node->findings.front()).gravity(),
        node);
  });
  return group_by(all, [](const NodeVerdict* judged) { return judged->node->hardware(); });
}

int Verdict::status() const {
  int status = format::exit_ok;
  for (const Finding* finding : all_findings())
    status = format::graver(status, finding->status(strict));
  return status;
}

// A fault of the baseline is not the node's.
int Verdict::status_of(const NodeVerdict& node) const {
  int status = format::exit_ok;
  for (const Finding& finding : node.findings) {
    if (finding.action() != Action::fix_input)
      status = format::graver(status, finding.status(strict));
  }
  return status;
}

bool Verdict::fails(RowVerdict row) const {
  if (row == RowVerdict::too_noisy) return strict;
  return row <= RowVerdict::missing && row != RowVerdict::wrong_baseline;
}

std::set<std::string> Verdict::failed_hosts() const { return hosts_to(*this, {Action::drain}); }

std::set<std::string> Verdict::rerun_hosts() const {
  std::set<std::string> hosts =
      hosts_to(*this, {Action::find_cause, Action::rerun, Action::measure_more});
  for (const std::string& failed : failed_hosts()) hosts.erase(failed);
  return hosts;
}

}  // namespace assay::report
