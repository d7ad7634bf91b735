#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "judge/tolerances.hpp"
#include "model/fleet.hpp"

namespace assay::report {

/// From the mildest to the gravest. `marginal` is slower by more than half the tolerance.
enum class Fault : std::uint8_t { marginal, too_noisy, lagging, missing, wrong };

struct Finding {
  std::size_t row;
  Fault fault;
  double rate = 0;
  /// Against the group's median.
  double change = 0;
  const std::string* error = nullptr;

  [[nodiscard]] bool fails() const { return fault >= Fault::lagging; }
  [[nodiscard]] std::pair<Fault, double> gravity() const { return {fault, -change}; }
};

struct NodeVerdict {
  const Node* node;
  /// The gravest first.
  std::vector<Finding> findings;

  [[nodiscard]] std::size_t count(Fault fault) const;
  [[nodiscard]] bool fails() const {
    return node->incomplete || (!findings.empty() && findings.front().fails());
  }
};

/// What a group's nodes make of one row.
struct RowNorm {
  /// The median of the nodes' medians, and of their spreads.
  Rate rate;
  double tolerance = 0;
  /// At least half of the nodes have the row, so the others lack it.
  bool expected = false;
};

/// Points into the fleet.
struct GroupVerdict {
  std::string hardware;
  const HardwareGroup* group;
  std::vector<RowNorm> norms;
  /// Failing nodes first, the worst of them in front; then the others in the order of their files.
  std::vector<NodeVerdict> nodes;

  [[nodiscard]] std::size_t failing_nodes() const;
  /// "-11.9%: 3.70 TB/s against 4.20 TB/s", and the like.
  [[nodiscard]] std::string describe(const Finding& finding) const;
};

std::vector<GroupVerdict> judge_fleet(const Fleet& fleet, const Tolerances& tolerances);

}  // namespace assay::report
