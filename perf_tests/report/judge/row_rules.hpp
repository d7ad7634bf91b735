#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "judge/tolerances.hpp"
#include "model/node.hpp"

namespace assay::report {

/// A scope is rows that are also judged together. This one has them all, and each of the others
/// has a family.
inline constexpr std::size_t whole_run = 0;

/// Fewer rows are only judged one by one.
inline constexpr std::size_t least_rows_in_scope = 4;

struct RowRule {
  /// As a fraction.
  double tolerance;
  /// Whether a tolerance's pattern matches the row.
  bool is_named;
  /// False for a row that measures the neighbours, unless it is named.
  bool is_judged;
  /// Its family's, or `whole_run` if there is only one family.
  std::size_t scope;
};

/// How the speed of each row is judged.
class RowRules {
 public:
  RowRules(const std::vector<RowKind>& rows, const Tolerances& tolerances);

  [[nodiscard]] const RowRule& operator[](std::size_t row) const { return rules_[row]; }
  [[nodiscard]] std::size_t size() const { return rules_.size(); }

  /// "the whole run", then "the family stream" and the like.
  [[nodiscard]] const std::vector<std::string>& scope_names() const { return scope_names_; }

 private:
  std::vector<RowRule> rules_;
  std::vector<std::string> scope_names_{"the whole run"};
};

}  // namespace assay::report
