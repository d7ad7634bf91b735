#pragma once

#include <string>
#include <vector>

#include "judge/thresholds.hpp"

namespace assay::report {

/// How much slower than its reference each row may be.
class Tolerances {
 public:
  /// Each argument is PERCENT, for every row that no pattern matches, or PATTERN=PERCENT. The last
  /// matching pattern counts. Throws an InputError for anything else.
  explicit Tolerances(const std::vector<std::string>& arguments = {});

  /// As a fraction.
  [[nodiscard]] double of(const std::string& row_name) const;

  /// Whether a pattern matches the row.
  [[nodiscard]] bool names(const std::string& row_name) const;

  struct Rule {
    std::string pattern;
    double percent;
  };

  [[nodiscard]] double general_percent() const { return general_percent_; }
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }

 private:
  double general_percent_ = 100 * default_tolerance;
  std::vector<Rule> rules_;
};

}  // namespace assay::report
