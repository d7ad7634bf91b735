#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "assay/bench/row.hpp"

namespace assay::bench {

/// One timing of a row: its runs for a few milliseconds, with their result checked.
struct Turn {
  /// Counts the turns of its row from 0.
  std::size_t number = 0;
  double seconds_per_run = 0;
  /// With what had to be reset between the runs.
  double seconds_spent = 0;
  /// The share of that time which other work may have taken.
  double interference = 0;
  /// What is wrong with the row. It then has no times.
  std::optional<std::string> fault = {};
};

/// Where a program's rows run: in this process, or in another. A row is given by its position.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  [[nodiscard]] virtual const Rows& rows() const = 0;
  [[nodiscard]] virtual double available_bytes() const = 0;

  /// Makes the row's arrays and warms it up, unless that has been done.
  virtual Turn take_turn(std::size_t row) = 0;

  /// Frees all arrays, so that the next turn gets fresh ones.
  virtual void release() = 0;

  /// From now on, the turns with these numbers are the row's repetitions.
  virtual void keep(std::size_t row, const std::vector<std::size_t>& turns) = 0;
};

}  // namespace assay::bench
