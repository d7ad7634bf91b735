#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/node.hpp"

namespace assay::report {

/// One machine's runs.
struct History {
  RowTable rows;
  /// The oldest first.
  std::vector<Node> runs;
  /// The last of `runs`, in full.
  Results latest;
  /// For each file that could not be read, its name and the cause.
  std::vector<std::string> unreadable;
};

/// Takes results in any order, and sorts them by their dates.
class HistoryBuilder {
 public:
  /// Throws an InputError for a result that has no date.
  void add(Results results);

  /// Throws an InputError if no result was added, or two ranks or GPUs ran side by side.
  History finish(std::vector<std::string> unreadable = {}) &&;

 private:
  History history_;
  /// For each of `history_.runs`, in seconds since 1970.
  std::vector<long long> times_;
  long long latest_time_ = 0;
};

}  // namespace assay::report
