#pragma once

// How rates went through one node's runs.

#include <string_view>
#include <vector>

#include "judge/levels.hpp"
#include "statistics/change_points.hpp"

namespace assay::report {

struct Step {
  /// The first run at the new level.
  std::size_t run;
  /// The new level over the old, less one.
  double change;
};

/// Of one row, or of the median of a scope's rows.
struct Trend {
  bool is_scope;
  /// The row or the scope, and the scope that it is or belongs to.
  std::size_t position;
  std::size_t scope;
  double tolerance = 0;
  /// The runs that measured it, and the logarithm of its rate in each. A scope's are relative.
  std::vector<std::size_t> runs = {};
  std::vector<double> values = {};
  /// Fitted to `values`.
  Course course = {};

  /// The latest level over the highest that there has been, less one.
  [[nodiscard]] double loss() const;

  /// The runs that tell its highest level, and those that tell its latest.
  [[nodiscard]] std::pair<std::vector<std::size_t>, std::vector<std::size_t>> highest_and_latest()
      const;

  /// The runs between which it lost what it did.
  [[nodiscard]] std::pair<std::size_t, std::size_t> around_the_loss() const;

  /// The steps, and the creep from the first run to the last. Both leave out what is small against
  /// the tolerance, unless it adds up to a loss beyond that.
  [[nodiscard]] std::vector<Step> steps() const;
  [[nodiscard]] double creep() const;
};

/// The scopes that have enough rows, and then the rows that are wanted and judged. Short series
/// can't show their own noise, so `between_runs` is the least that one run is taken to have.
std::vector<Trend> find_trends(const std::vector<Levels>& runs, const Rules& rules,
                               double between_runs);

}  // namespace assay::report
