#include "judge/blame.hpp"

#include <utility>

#include "judge/node_judge.hpp"

namespace assay::report {
namespace {

std::string build_of(const Node& run) {
  return run.hardware() + '\n' + run.context.kokkos_version + '\n' + run.context.toolchain;
}

}  // namespace

bool is_an_upgrade(const Node& before, const Node& after) {
  return before.place() == after.place() && before.context.gpu.uuid == after.context.gpu.uuid &&
         (before.context.kokkos_version != after.context.kokkos_version ||
          before.context.toolchain != after.context.toolchain);
}

void Blame::add_node(const std::vector<const Node*>& runs, const Rules& rules) {
  const std::size_t node = nodes_++;
  std::map<std::string_view, Finding> ever_wrong;
  for (const Node* run : runs) {
    builds_[build_of(*run)].nodes.insert(node);
    for (const Finding& wrong : wrong_results_of(*run, rules))
      ever_wrong.emplace(wrong.name, wrong);
  }
  if (ever_wrong.empty()) return;

  std::map<std::string_view, const Node*> last_right;
  for (const Node* run : runs) {
    std::set<std::string_view> wrong_now;
    for (const Finding& wrong : wrong_results_of(*run, rules)) {
      wrong_now.insert(wrong.name);
      Fault& fault = builds_[build_of(*run)].faults[wrong.name];
      fault.nodes.insert(node);
      fault.hosts.insert(run->host());
      const Node* const right = std::exchange(last_right[wrong.name], nullptr);
      fault.came_with_an_upgrade |= right != nullptr && is_an_upgrade(*right, *run);
    }
    std::set<std::string_view> rows;
    for (const Sample& sample : run->samples) rows.insert(rules.kind(sample.row).name);
    for (const auto& [name, wrong] : ever_wrong) {
      // A fleet's files keep only the tests that failed, so any run of tests counts. A row that the
      // first run lacks was not wrong then.
      const bool is_checked =
          wrong.subject == Subject::test
              ? run->tests.has_value()
              : rows.contains(name) || (run->has_benchmarks && !last_right.contains(name));
      if (is_checked && !wrong_now.contains(name)) last_right[name] = run;
    }
  }
}

bool Blame::is_the_builds(const Finding& wrong) const {
  const Build& build = builds_.at(build_of(*wrong.node));
  const auto found = build.faults.find(wrong.name);
  if (found == build.faults.end()) return false;
  const Fault& fault = found->second;
  return 2 * fault.nodes.size() > build.nodes.size() &&
         (fault.came_with_an_upgrade || fault.hosts.size() >= least_peers);
}

}  // namespace assay::report
