#pragma once

#include <string>

#include "model/node.hpp"

namespace assay::report {

/// The least that the rows with some names must reach: a share of the peak, or a rate.
class Floor {
 public:
  /// Reads PATTERN=LIMIT, as in "a/b/*=85%" or "a/b/*=2500GB/s". Throws an InputError otherwise.
  explicit Floor(const std::string& argument);

  [[nodiscard]] const std::string& pattern() const { return pattern_; }

  /// As it was given.
  [[nodiscard]] const std::string& limit() const { return limit_; }

  /// Throws an InputError if the floor cannot apply to the row: a share where no peak is known, or
  /// a rate in another unit.
  [[nodiscard]] bool is_met(const RowKind& row, const Sample& sample) const;

  /// Throws an InputError if it lies above the peak that applies to `sample`, as after a typo. It
  /// would fail every healthy node.
  void require_within_reach(const RowKind& row, const Sample& sample) const;

 private:
  std::string pattern_;
  std::string limit_;
  double least_ = 0;
  bool is_share_ = false;
  Unit unit_ = Unit::items;
};

}  // namespace assay::report
