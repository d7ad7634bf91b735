#pragma once

#include <functional>
#include <string>
#include <vector>

#include "assay/bench/data_cache.hpp"
#include "assay/bench/trial.hpp"
#include "assay/format/row_traits.hpp"

namespace assay::bench {

/// One variant of one operation, as the harness runs it. Family::add makes it, and Operation
/// explains its members.
struct Row {
  std::string name;
  format::RowTraits traits = {};
  /// Of one run, in the unit of `traits`.
  double work = 0;
  double footprint = 0;
  std::function<Trial(DataCache&)> prepare = {};
  /// Stands for the recipe of its data. Rows of one operation that agree in it share their arrays.
  const void* recipe = nullptr;
  bool should_exceed_cache = false;
  bool by_default = true;
  bool takes_long = false;
  bool only_by_name = false;

  /// The memory that one run reads or writes, which may be less than all of its arrays.
  [[nodiscard]] double touched_bytes() const {
    return traits.unit == format::Unit::bytes ? work : footprint;
  }
};

using Rows = std::vector<Row>;

}  // namespace assay::bench
