#pragma once

// Losses that many nodes share.

#include <vector>

#include "judge/comparison.hpp"

namespace assay::report {

/// How one node's scopes compare with its peers'.
struct Standing {
  const Node* node;
  std::vector<Change> scopes;
  /// The rows in which it is clearly faster, each with the logarithm of its ratio.
  std::vector<std::pair<std::size_t, double>> gains = {};
};

/// Where much of a group is slow, so is its median, and no node lags it. What shows is a second,
/// faster cluster of nodes.
struct Split {
  /// Of a scope, or else of a row.
  bool is_of_a_scope;
  std::size_t position;
  std::vector<const Node*> fast;
  /// The logarithm of their ratio to the others.
  double gap;
};

/// That of the first scope which has one, or else that of the row in which most nodes are faster.
std::optional<Split> find_split(const std::vector<Standing>& standings);

/// Hosts that are neighbours by name, as a rack's are, and that lag the rest together by more than
/// half of the tolerance.
std::vector<Finding> find_lagging_hosts(const std::vector<Standing>& standings);

}  // namespace assay::report
