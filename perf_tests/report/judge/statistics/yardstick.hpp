#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "judge/row_rules.hpp"
#include "judge/statistics/outliers.hpp"
#include "judge/statistics/variance.hpp"
#include "model/node.hpp"

namespace assay::report {

/// Fewer nodes say too little about how much healthy ones differ.
inline constexpr std::size_t nodes_to_show_scatter = 30;

/// What is normal for one row.
struct Norm {
  double median = 0;
  /// The mean logarithm of the rate, and how many repetitions it is worth.
  double level = 0;
  double count = 1;
  /// Of one repetition.
  Variance noise;
  /// How much healthy nodes differ beyond that. Only a large fleet shows it.
  Variance between_nodes = {};
  /// A baseline's repetitions, as in Rate.
  std::vector<float> offsets = {};
};

/// What a run is held against: a baseline, or its peers.
struct Yardstick {
  /// For each row of the rules; nothing where no rate above 0 is known.
  std::vector<std::optional<Norm>> norms;
  Outliers outliers;
  /// As in BetweenRuns, where many of the peers show it. It then counts for each of them.
  Variance disturbance = {};
};

Yardstick yardstick_of_run(const std::vector<Sample>& baseline, const RowRules& rules);

/// Every figure is a median over the nodes, so sick ones do not move it while they are a minority.
Yardstick yardstick_of_peers(std::span<const Node> nodes, const RowRules& rules);

}  // namespace assay::report
