#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.hpp"

namespace assay::report {

/// The least that the rows with some names must reach: a share of the peak, or a rate.
class Floor {
 public:
  /// Reads PATTERN=LIMIT, as in "a/b/*=85%" or "a/b/*=2500GB/s". Throws an InputError otherwise.
  explicit Floor(const std::string& argument);

  [[nodiscard]] const std::string& pattern() const { return pattern_; }

  /// Says how a measured row falls short, or nothing if it does not. Throws an InputError if the
  /// floor cannot apply to it: a share where no peak is known, or a rate in another unit.
  [[nodiscard]] std::optional<std::string> shortfall(const std::string& row_name, Unit unit,
                                                     double rate,
                                                     std::optional<double> peak_fraction) const;

 private:
  std::string pattern_;
  std::string limit_;
  double least_ = 0;
  bool is_share_ = false;
  Unit unit_ = Unit::items;
};

/// A row that misses a floor.
struct Shortfall {
  std::string row;
  /// As in "1.51 TB/s is 45.0% of the peak, below the required 85%".
  std::string message;
};

/// The floors of --require. A row must reach every floor that matches its name.
class Requirements {
 public:
  explicit Requirements(const std::vector<std::string>& arguments = {})
      : floors_(arguments.begin(), arguments.end()) {}

  [[nodiscard]] const std::vector<Floor>& floors() const { return floors_; }

  /// A skipped row falls short, and so does a stopped run that has no row for a floor. A wrong row
  /// is left to the caller. Throws an InputError for a floor that matches no row or cannot apply.
  [[nodiscard]] std::vector<Shortfall> shortfalls(const Results& results) const;

 private:
  std::vector<Floor> floors_;
};

}  // namespace assay::report
