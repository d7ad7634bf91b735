#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/floor.hpp"
#include "judge/tolerances.hpp"
#include "model/node.hpp"

namespace assay::report {

/// What a site asks of its results.
struct Criteria {
  Tolerances tolerances = Tolerances();
  std::vector<Floor> floors = {};
  /// The patterns of --only. With none, every row is wanted.
  std::vector<std::string> only = {};
  /// Whether what could not be told fails.
  bool strict = false;

  [[nodiscard]] bool wants(const std::string& row_name) const;
};

/// A scope is rows that are also judged together. This one has them all, and each of the others
/// has a family.
inline constexpr std::size_t whole_run = 0;

struct RowRule {
  /// Rows that are not wanted give no findings. They still tell how noisy a run is, so that --only
  /// changes no other row's verdict.
  bool is_wanted;
  /// False for a row that measures the neighbours, unless a tolerance names it.
  bool is_judged;
  double tolerance;
  /// Its family's.
  std::size_t scope;
  /// The first row of its operation.
  std::size_t first_variant;
  /// The native row of its operation.
  std::optional<std::size_t> control = {};
  std::vector<const Floor*> floors = {};
};

/// The criteria, as they apply to each row of a table. It points into both.
class Rules {
 public:
  /// Throws an InputError for a pattern that matches no row, and so is probably mistyped. A floor
  /// is spared if `rows_may_be_lost`, as they are from a run that was stopped.
  Rules(const RowTable& rows, const Criteria& criteria, bool rows_may_be_lost = false);

  [[nodiscard]] const RowRule& operator[](std::size_t row) const { return rules_[row]; }
  [[nodiscard]] std::size_t size() const { return rules_.size(); }
  [[nodiscard]] const RowKind& kind(std::size_t row) const { return rows_[row]; }
  [[nodiscard]] const Criteria& criteria() const { return criteria_; }
  /// The family of each scope; that of the whole run is empty.
  [[nodiscard]] const std::vector<std::string_view>& scopes() const { return scopes_; }

 private:
  const RowTable& rows_;
  const Criteria& criteria_;
  std::vector<RowRule> rules_;
  std::vector<std::string_view> scopes_{""};
};

}  // namespace assay::report
