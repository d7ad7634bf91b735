#include "judge/statistics/yardstick.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "judge/statistics/run_noise.hpp"

namespace assay::report {
namespace {

/// What all nodes measured of one row.
struct PeerValues {
  std::vector<double> medians;
  std::vector<double> levels;
  std::vector<double> variances;
  double count = 0;
  double degrees = 0;
};

Variance typical_variance(const PeerValues& row) {
  if (row.variances.empty()) return {};
  const double degrees_each = row.degrees / static_cast<double>(row.variances.size());
  // By Wilson and Hilferty, the median of such estimates is this share of the true variance.
  const double share = std::pow(1 - 2 / (9 * degrees_each), 3);
  return {median(row.variances) / share, std::max(degrees_each, robust_efficiency * row.degrees)};
}

Norm norm_of_peers(const PeerValues& row, const Variance& noise) {
  Norm norm{median(row.medians), median(row.levels), row.count / median_inefficiency, noise};
  if (row.levels.size() >= nodes_to_show_scatter) {
    const auto nodes = static_cast<double>(row.levels.size());
    const double excess =
        std::pow(robust_deviation(row.levels), 2) - noise.value * nodes / row.count;
    norm.between_nodes = {std::max(0.0, excess), robust_efficiency * (nodes - 1)};
  }
  return norm;
}

struct NodeOutliers {
  std::vector<float> offsets;
  std::size_t repetitions;

  /// The ones that are too far out to be the tail of ordinary noise.
  [[nodiscard]] double far_ones() const {
    return static_cast<double>(
        std::ranges::count_if(offsets, [](float offset) { return std::abs(offset) > 0.1; }));
  }
};

/// Nodes that have far more outliers than the middle one must not make them look usual.
Outliers usual_outliers(const std::vector<NodeOutliers>& nodes) {
  std::vector<double> counts;
  counts.reserve(nodes.size());
  for (const NodeOutliers& node : nodes) counts.push_back(node.far_ones());
  const double usual = counts.empty() ? 0 : median(counts);
  const double most = usual + 4 * std::sqrt(usual + 1);  // Four deviations of a Poisson count.
  std::vector<float> offsets;
  std::size_t repetitions = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (counts[i] > most) continue;
    offsets.insert(offsets.end(), nodes[i].offsets.begin(), nodes[i].offsets.end());
    repetitions += nodes[i].repetitions;
  }
  return {std::move(offsets), repetitions};
}

}  // namespace

Yardstick yardstick_of_run(const std::vector<Sample>& baseline, const RowRules& rules) {
  RunNoise noise = measure_noise(baseline, rules);
  moderate(noise.variances);
  Yardstick yardstick{std::vector<std::optional<Norm>>(rules.size()),
                      {std::move(noise.outliers), noise.repetitions}};
  for (std::size_t i = 0; i < baseline.size(); ++i) {
    const Rate& rate = baseline[i].rate;
    if (rate.median <= 0) continue;
    yardstick.norms[baseline[i].row] =
        Norm{rate.median, noise.levels[i], noise.counts[i], noise.variances[i], {}, rate.offsets};
  }
  return yardstick;
}

Yardstick yardstick_of_peers(std::span<const Node> nodes, const RowRules& rules) {
  std::vector<PeerValues> rows(rules.size());
  std::vector<NodeOutliers> outliers;
  for (const Node& node : nodes) {
    if (node.samples.empty()) continue;
    RunNoise noise = measure_noise(node.samples, rules);
    outliers.push_back({std::move(noise.outliers), noise.repetitions});
    for (std::size_t i = 0; i < node.samples.size(); ++i) {
      PeerValues& row = rows[node.samples[i].row];
      row.medians.push_back(node.samples[i].rate.median);
      row.levels.push_back(noise.levels[i]);
      row.count += noise.counts[i];
      row.degrees += noise.variances[i].degrees;
      if (noise.variances[i].degrees > 0) row.variances.push_back(noise.variances[i].value);
    }
  }

  std::vector<Variance> variances(rows.size());
  std::ranges::transform(rows, variances.begin(), typical_variance);
  moderate(variances);
  Yardstick yardstick{std::vector<std::optional<Norm>>(rows.size()), usual_outliers(outliers)};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].medians.empty()) continue;
    Norm norm = norm_of_peers(rows[row], variances[row]);
    if (norm.median > 0) yardstick.norms[row] = std::move(norm);
  }
  return yardstick;
}

}  // namespace assay::report
