#pragma once

// What a request says of the rows to judge, and of how to judge them.

#include <string>
#include <vector>

#include "commands/request.hpp"
#include "judge/criteria.hpp"
#include "model/results.hpp"

namespace assay::report {

/// The settings file's options come first, so that the command line's tolerances override them.
Criteria criteria_of(const Request& request);

/// The patterns of --only. With none, it keeps every row.
class RowSelection {
 public:
  explicit RowSelection(const std::vector<std::string>& patterns)
      : patterns_(patterns), has_matched_(patterns.size()) {}

  Results narrow(Results results);

  /// Throws an InputError for a pattern that has matched no row so far.
  void require_matches() const;

 private:
  std::vector<std::string> patterns_;
  std::vector<bool> has_matched_;
};

}  // namespace assay::report
