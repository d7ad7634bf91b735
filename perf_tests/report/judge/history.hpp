#pragma once

#include <string>
#include <vector>

#include "judge/trends.hpp"
#include "judge/verdict.hpp"

namespace assay::report {

/// One node's results over time, each list with the oldest first.
struct Timeline {
  std::vector<const Node*> benchmarks, tests;
  /// The runs with --assay_quick, if there are others.
  std::vector<const Node*> quick = {};
  /// Their runs are positions in `benchmarks`.
  std::vector<Trend> trends = {};

  [[nodiscard]] const Node& latest() const {
    return *(benchmarks.empty() ? tests : benchmarks).back();
  }
};

/// Sorts results, all of which must have a time, by the node that they are of.
std::vector<Timeline> timelines_of(const std::vector<Node>& results);

/// Has a node for each timeline, in their order, and fills in their trends.
Verdict judge_history(std::vector<Timeline>& timelines, const Rules& rules);

}  // namespace assay::report
