#pragma once

#include <string>
#include <vector>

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

  /// Throws an InputError for a pattern that matches none of the names: it is probably mistyped.
  void require_matches(const std::vector<std::string>& row_names) const;

  /// "tolerance 5%, 15% for atomic/*".
  [[nodiscard]] std::string describe() const;

 private:
  struct Rule {
    std::string pattern;
    double percent;
  };

  double general_percent_ = 5;
  std::vector<Rule> rules_;
};

}  // namespace assay::report
