#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "judge/row_rules.hpp"
#include "judge/statistics/change_points.hpp"
#include "judge/statistics/comparison.hpp"
#include "model/history.hpp"

namespace assay::report {

/// The latest run is held against so many runs before it, as a node is against its peers.
inline constexpr std::size_t recent_runs = 10;

struct Step {
  /// The first run at the new level, as a position in the history.
  std::size_t run;
  /// The new level over the old, less one.
  double change;
};

/// How one row, or the median of a scope's rows, went through a history.
struct Trend {
  std::string name;
  /// The scope that it is, or that the row belongs to.
  std::size_t scope = whole_run;
  /// The share that it may lose.
  double allowance = 0;
  bool is_judged = true;
  /// The runs that measured it, and the logarithm of its rate in each.
  std::vector<std::size_t> runs = {};
  std::vector<double> values = {};
  /// Fitted to `values`.
  Levels levels = {};
  /// Of a row in the latest run, against the runs just before it.
  Speed latest_speed = Speed::not_compared;

  /// Logarithms of levels: the last one, and the highest that there has been.
  [[nodiscard]] double latest() const;
  [[nodiscard]] double highest() const;
  /// The latest level over the highest, less one.
  [[nodiscard]] double loss() const;
  [[nodiscard]] bool is_slower() const;

  /// The steps, and the creep from the first run to the last. Both leave out what is under a third
  /// of the allowance, unless the trend is slower.
  [[nodiscard]] std::vector<Step> steps() const;
  [[nodiscard]] double creep() const;
};

struct Trends {
  /// For each row of the history. One that no run measured has no `runs`.
  std::vector<Trend> rows;
  /// For each scope that has enough rows. Their values are relative.
  std::vector<Trend> scopes;
};

/// Throws an InputError for a tolerance's pattern that matches no row.
Trends find_trends(const History& history, const Tolerances& tolerances);

}  // namespace assay::report
